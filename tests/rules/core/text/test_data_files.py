"""TOML as people really save it."""

import codecs

import pytest

from rules.core.refusals import Malformed
from rules.core.text import data_files

TEXT = 'name = "Café"\r\nsize\xa0= 2\r\n'


class Thing(data_files.Data):
    name: str
    size: float = 0
    parts: tuple["Thing", ...] = ()


@pytest.mark.parametrize(
    "raw",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode() + bytes(200),
        TEXT.replace("\n", "").encode(),
    ],
)
def test_any_usual_encoding_and_line_end_is_read(raw):
    assert data_files.parse_toml(raw) == {"name": "Café", "size": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Café", "2×Spearmen", "Ørn’s ×2 • £", "Élite “Guard” – 5…"])
def test_a_short_text_is_not_taken_for_another_encoding(text, encoding):
    assert data_files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"a = 1\nb = = 2", "line 2"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a text file"),
        (b"first = 1\r\nsecond\0 = 22", "Line 2 has an invisible NUL"),
        (b"first = 1\r\nsecond\0 = 2", "Line 2 has an invisible NUL"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b"#" * (256 * 1024 + 1), "limit of 256 KB"),
    ],
    ids=[
        "a slip",
        "a picture",
        "a NUL",
        "a NUL in an even size",
        "too deep",
        "too long a number",
        "too big",
    ],
)
def test_what_is_not_toml_is_refused(raw, words):
    with pytest.raises(Malformed, match=words):
        data_files.parse_toml(raw)


def faults(document):
    with pytest.raises(Malformed) as refused:
        data_files.validate(Thing, document)
    return [line.split(":")[0] for line in refused.value.message.splitlines()]


def test_each_fault_is_placed_counting_from_one():
    parts = [{"name": "a"}, {"nmae": "b", "size": float("nan")}]
    assert faults({"name": "", "parts": parts}) == [
        "parts 2, name",
        "parts 2, size",
        "parts 2, nmae",
    ]


def test_a_flood_of_faults_is_cut_short():
    assert len(faults({"name": "", "parts": [{}] * 50})) == 10


def test_a_folder_is_loaded_in_order_of_name(tmp_path):
    for name in ("b.toml", "a.toml", "notes.txt"):
        (tmp_path / name).write_text(f'name = "{name}"')
    assert [thing.name for thing in data_files.load_all(Thing, tmp_path)] == ["a.toml", "b.toml"]
