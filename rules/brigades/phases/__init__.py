"""The phases of a battle, each with the rules that only it uses."""
