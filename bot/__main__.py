"""The entry point of `warherald` and of `python -m bot`."""


def main() -> None:
    # The process that draws boards imports this module too, and has no use for the rest.
    from bot.cli import main

    main.main()


if __name__ == "__main__":
    main()
