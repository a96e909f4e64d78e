from PIL import Image

from rendering.canvas.sprites import Sprite, SpriteBox


def test_a_full_box_forgets_the_sprite_that_was_used_longest_ago():
    drawn = []

    @SpriteBox(100_000).keep
    def draw(name):
        drawn.append(name)
        return Sprite(Image.new("RGBA", (100, 100)), 0, 0)

    for name in "abacab":
        draw(name)
    assert drawn == list("abcb")
