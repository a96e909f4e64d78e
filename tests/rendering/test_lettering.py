"""Words that must fit a space."""

from rendering.canvas.lettering import Face, fitted, lettering


def test_words_that_fit_when_a_little_smaller_are_never_cut():
    phase, black = "Red's Character phase", (0, 0, 0)
    whole = [lettering(phase, Face.PLAIN, size, black, "ms").image for size in range(31, 41)]
    for room in range(320, 390):
        assert fitted(phase, Face.PLAIN, 40, black, room).image in whole
