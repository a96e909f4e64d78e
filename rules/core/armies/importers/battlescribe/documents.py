"""Opens a BattleScribe or New Recruit file, in XML or JSON, zipped or not, as a tree of nodes."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from pathlib import PurePath
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from rules.core.armies.importers.imported import File, FileKind
from rules.core.refusals import Malformed
from rules.core.text import archives
from rules.core.text.words import quoted

MOST_DEPTH = 100
MOST_NODES = 100_000
_MOST_INNER_ZIPS = 3
_INNER_ZIPS = ".catz", ".gstz", ".rosz"
_SAVE_AGAIN = "Save it from the builder again."


class Kind(StrEnum):
    ROSTER = "roster"
    CATALOGUE = "catalogue"
    GAME_SYSTEM = "gameSystem"
    INDEX = "dataIndex"


class Node(BaseModel):
    """Any element of a file. The format gives one meaning to each key, wherever it stands."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
    )

    id: str = ""
    name: str = ""
    type: str = ""
    value: str = ""
    text: str = Field("", validation_alias=AliasChoices("$text", "description"))
    hidden: bool = False
    primary: bool = False
    number: int = Field(1, ge=0, le=9999)
    custom_name: str = ""
    catalogue_name: str = ""
    game_system_id: str = ""
    game_system_name: str = ""
    target_id: str = ""
    type_id: str = ""
    child_id: str = ""
    field: str = ""
    scope: str = ""
    percent_value: bool = False

    forces: tuple["Node", ...] = ()
    selections: tuple["Node", ...] = ()
    selection_entries: tuple["Node", ...] = ()
    selection_entry_groups: tuple["Node", ...] = ()
    shared_selection_entries: tuple["Node", ...] = ()
    shared_selection_entry_groups: tuple["Node", ...] = ()
    entry_links: tuple["Node", ...] = ()
    catalogue_links: tuple["Node", ...] = ()
    profiles: tuple["Node", ...] = ()
    shared_profiles: tuple["Node", ...] = ()
    characteristics: tuple["Node", ...] = ()
    rules: tuple["Node", ...] = ()
    shared_rules: tuple["Node", ...] = ()
    info_links: tuple["Node", ...] = ()
    info_groups: tuple["Node", ...] = ()
    shared_info_groups: tuple["Node", ...] = ()
    categories: tuple["Node", ...] = Field(
        (), validation_alias=AliasChoices("categories", "categoryLinks")
    )
    costs: tuple["Node", ...] = ()
    cost_limits: tuple["Node", ...] = ()
    constraints: tuple["Node", ...] = ()
    modifiers: tuple["Node", ...] = ()
    modifier_groups: tuple["Node", ...] = ()
    conditions: tuple["Node", ...] = ()
    condition_groups: tuple["Node", ...] = ()
    repeats: tuple["Node", ...] | int = ()
    """A modifier lists its repeats here, and each of those gives its count."""

    @property
    def amount(self) -> float:
        if not re.fullmatch(r"-?\d{1,9}(?:\.\d+)?", self.value):
            raise Malformed(f"The file has {quoted(self.value)} for a number. {_SAVE_AGAIN}")
        return float(self.value)

    def walk(self) -> Iterator["Node"]:
        """Give this node, and then every node inside it."""
        yield self
        for children in vars(self).values():
            for child in children if isinstance(children, tuple) else ():
                yield from child.walk()


@dataclass(frozen=True)
class Document:
    kind: Kind
    root: Node


def in_file(file: File) -> list[Document]:
    """Open every document that a file holds. A file in any other format has none."""
    files = _unzipped(file) if file.kind is FileKind.ZIP else [file]
    known = [(kind, each) for each in files if (kind := _kind(each))]
    nodes = count()
    return [Document(kind, _root(kind, each, nodes)) for kind, each in known]


def points_of(costs: Iterable[Node]) -> float:
    """Find the price in points. Many games have other costs beside it."""
    costs = list(costs)
    named = [each for each in costs if re.fullmatch("pts?|points?|gold", each.name, re.I)]
    return next((each.amount for each in named or costs[:1]), 0)


def _unzipped(file: File) -> list[File]:
    """A player may zip a catalogue and its game system together, when each is a zip already."""
    members = archives.members(file.raw)
    names = [name for name in members if not PurePath(name).name.startswith(".")]
    inner = [name for name in names if name.lower().endswith(_INNER_ZIPS)]
    if len(inner) > _MOST_INNER_ZIPS:
        raise Malformed(
            f"That zip holds {len(inner)} of a builder's files. "
            "Send one catalogue, by itself or zipped with its game system."
        )
    found = [(name, members[name]) for name in names if name not in inner]
    found += [each for name in inner for each in archives.members(members[name]).items()]
    return [File(raw, name) for name, raw in found]


def _kind(file: File) -> Kind | None:
    kinds = "|".join(Kind)
    starts = {
        FileKind.XML: rf"(?:<[?!][^<]*)*<(?:\w+:)?({kinds})[\s/>]",
        FileKind.JSON: rf'\{{\s*"({kinds})"\s*:\s*\{{',
    }
    found = file.kind in starts and re.match(starts[file.kind], file.text.lstrip())
    return Kind(found[1]) if found else None


def _root(kind: Kind, file: File, nodes: Iterator[int]) -> Node:
    try:
        if file.kind is FileKind.XML:
            keys = _keys(ElementTree.fromstring(file.text.lstrip(), forbid_dtd=True), nodes)
        else:
            keys = _bounded(json.loads(file.text)[kind], nodes)
        return Node.model_validate(keys)
    except DefusedXmlException:
        fault = "has a DOCTYPE, which no builder writes"
    except ElementTree.ParseError as error:
        fault = f"is damaged or cut short at line {error.position[0]}"
    except json.JSONDecodeError as error:
        fault = f"is damaged or cut short at line {error.lineno}"
    except ValidationError as error:
        fault = f"has something wrong under {quoted(_last_key(error))}"
    except (RecursionError, ValueError):
        fault = "is nested too deeply, or has too long a number"
    raise Malformed(f"That {file.kind.name} file {fault}. {_SAVE_AGAIN}")


def _last_key(error: ValidationError) -> str:
    keys = [key for key in error.errors()[0]["loc"] if isinstance(key, str) and key.isalpha()]
    return keys[-1] if keys else "its first key"


def _keys(element: Element, nodes: Iterator[int], depth: int = 0) -> dict[str, Any]:
    """Give an XML element the shape that it has in JSON."""
    _require_room(nodes, depth)
    keys: dict[str, Any] = dict(element.attrib)
    if text := (element.text or "").strip():
        keys["$text"] = text
    for child in element:
        tag = child.tag.rpartition("}")[2]
        inner = [_keys(each, nodes, depth + 2) for each in child]
        keys[tag] = (child.text or "") if tag == "description" else inner
    return keys


def _bounded(value: Any, nodes: Iterator[int], depth: int = 0) -> Any:
    """Hold JSON to the limits of XML, and leave out its nulls."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        _require_room(nodes, depth)
    if isinstance(value, dict):
        return {k: _bounded(v, nodes, depth + 1) for k, v in value.items() if v is not None}
    return [_bounded(v, nodes, depth + 1) for v in value] if isinstance(value, list) else value


def _require_room(nodes: Iterator[int], depth: int) -> None:
    if depth > MOST_DEPTH:
        raise Malformed(f"The file is nested more than {MOST_DEPTH} deep.")
    if next(nodes) > MOST_NODES:
        raise Malformed(f"The file is over the limit of {MOST_NODES:,} elements.")
