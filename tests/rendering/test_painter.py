import zlib
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

from rendering.canvas import painter
from rendering.canvas.drawing import Drawing
from rendering.canvas.painter import Painter
from rendering.canvas.palettes import indexed, palette_for, sample_of
from rendering.canvas.sprites import Sprite

GROUND = Image.fromarray(np.random.default_rng(1).integers(0, 256, (201, 160, 3), np.uint8))
PALETTE = palette_for(sample_of(GROUND))
SPRITES = [
    Sprite(Image.new("RGBa", (40, 30), (120, 0, 0, 128)), -20, -15),
    Sprite(Image.new("RGBa", (9, 90), (0, 0, 90, 100)), 0, 0),
    Sprite(Image.new("RGB", (25, 25), (250, 250, 0)), 0, 0),
]


def random_part(luck):
    drawing = Drawing(*GROUND.size)
    points = [(luck.uniform(-50, 210), luck.uniform(-50, 250)) for _ in range(luck.randint(2, 3))]
    if luck.random() < 0.5:
        drawing.stamp(luck.choice(SPRITES), points[0])
    else:
        drawing.line(points, (255, 255, 255), luck.randint(1, 7), (0, 0, 0), luck.randint(1, 2))
    return drawing.parts[0]


def plainly_painted(parts, palette=PALETTE):
    picture = GROUND.copy()
    for part in parts:
        part.paint(picture)
    return np.asarray(indexed(picture, palette))


def rows_of(file):
    """Read a PNG with zlib, which checks its checksum as Pillow does not."""
    rows = np.frombuffer(zlib.decompress(file.partition(b"IDAT")[2]), np.uint8)
    return rows.reshape(GROUND.height, GROUND.width + 1)[:, 1:]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_left_of_parts_that_have_gone_moved_or_been_doubled(seed):
    luck, used = Random(seed), Painter(GROUND)
    parts = [random_part(luck) for _ in range(12)]
    for _ in range(60):
        parts = parts.copy()
        taken = parts.pop(luck.randrange(len(parts))) if luck.random() < 0.8 else luck.choice(parts)
        parts.insert(luck.randint(0, len(parts)), luck.choice([taken, random_part(luck)]))
        file = used.paint(parts, PALETTE)
        assert (rows_of(file) == plainly_painted(parts)).all()
    assert file == Painter(GROUND).paint(parts, PALETTE) == used.paint(parts, PALETTE)


def test_painters_that_take_turns_leave_nothing_in_each_others_pictures():
    luck, painters = Random(0), [Painter(GROUND), Painter(GROUND)]
    for _ in range(30):
        parts = [random_part(luck) for _ in range(3)]
        file = luck.choice(painters).paint(parts, PALETTE)
        assert (rows_of(file) == plainly_painted(parts)).all()


def test_a_part_paints_nothing_outside_its_bounds():
    luck = Random(0)
    for part in (random_part(luck) for _ in range(300)):
        picture = Image.new("RGB", GROUND.size, (9, 99, 9))
        part.paint(picture)
        picture.paste((9, 99, 9), part.bounds)
        assert len(picture.getcolors()) == 1, part


def test_only_what_has_changed_is_compressed_again(monkeypatch):
    used, drawing, packed = Painter(GROUND), Drawing(*GROUND.size), []
    used.paint((), PALETTE)
    pack = painter.png.rows_of
    monkeypatch.setattr(painter.png, "rows_of", lambda rows: packed.append(rows) or pack(rows))
    drawing.stamp(SPRITES[2], (10, 70))
    used.paint(drawing.parts, PALETTE)
    assert len(packed) == 1


def test_another_palette_repaints_everything():
    used, other = Painter(GROUND), palette_for(sample_of(GROUND.point(lambda level: level // 2)))
    used.paint((), PALETTE)
    assert (rows_of(used.paint((), other)) == plainly_painted((), other)).all()


def test_a_picture_that_will_not_compress_is_shrunk_to_the_limit(monkeypatch):
    monkeypatch.setattr(painter, "MAX_BYTES", 20_000)
    file = Painter(GROUND).paint((), PALETTE)
    assert len(file) <= 20_000
    assert 100 < Image.open(BytesIO(file)).width < GROUND.width
