from PIL import Image

from rendering.canvas.sprites import Sprite, cached_sprite


def test_a_full_cache_forgets_the_sprite_that_was_used_longest_ago():
    drawn, two_fifths_of_the_cache = [], Image.new("RGBA", (1295, 1295))

    @cached_sprite
    def draw(name):
        drawn.append(name)
        return Sprite(two_fifths_of_the_cache, 0, 0)

    for name in "abacab":
        draw(name)
    assert drawn == list("abcb")


def test_functions_with_the_same_arguments_do_not_share_a_sprite():
    dot = Image.new("RGBA", (1, 1))
    left, up = (
        cached_sprite(lambda n: Sprite(dot, n, 0)),
        cached_sprite(lambda n: Sprite(dot, 0, n)),
    )
    assert (left(3).left, up(3).left) == (3, 0)
