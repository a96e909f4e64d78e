"""Says in a player's words what pydantic found wrong with a file, and where."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from rules.core.text import spelling
from rules.core.text.words import listing, number, quoted

_NOT_WHOLE = "{value} is not a whole number"
_NOT_A_NUMBER = "{value} is not a number"
_NOT_A_LIST = "{value} should be a list, as in [a, b], or tables under [[double brackets]]"
_NOT_A_TABLE = "{value} should be a table of keys, as in {{ key = 1 }}"
_SENTENCES = {
    "missing": "this needs a value",
    "int_parsing": _NOT_WHOLE,
    "int_from_float": _NOT_WHOLE,
    "int_type": _NOT_WHOLE,
    "int_parsing_size": "{value} is too big a number",
    "float_parsing": _NOT_A_NUMBER,
    "float_type": _NOT_A_NUMBER,
    "finite_number": _NOT_A_NUMBER,
    "bool_parsing": "{value} is neither true nor false",
    "bool_type": "{value} is neither true nor false",
    "string_type": "{value} should be words, between quotes",
    "string_too_short": "this cannot be empty",
    "string_too_long": "this is over the limit of {max_length} characters",
    "greater_than": "{value} is too small. It has to be more than {gt}",
    "greater_than_equal": "{value} is too small. The least is {ge}",
    "less_than": "{value} is too big. It has to be less than {lt}",
    "less_than_equal": "{value} is too big. The most is {le}",
    "too_short": "this needs at least {min_length}",
    "too_long": "there are too many. The most is {max_length}",
    "enum": "{value} is not one of {expected}",
    "literal_error": "{value} is not one of {expected}",
    "tuple_type": _NOT_A_LIST,
    "list_type": _NOT_A_LIST,
    "frozen_set_type": _NOT_A_LIST,
    "dict_type": _NOT_A_TABLE,
    "model_type": _NOT_A_TABLE,
    "model_attributes_type": _NOT_A_TABLE,
    "value_error": "{error}",
    "effect": "an effect needs `change`, `reroll`, `grant` or `ignore`",
}


def sentences(error: ValidationError, model: type[BaseModel], document: Any) -> list[str]:
    found = (
        f"{_where(fault['loc'], document)}{_what(fault, model)}"
        for fault in error.errors()
        # A list whose every item is faulty is also called too short, which only confuses.
        if not (fault["type"] == "too_short" and fault["input"] and error.error_count() > 1)
    )
    return list(dict.fromkeys(found))


def _what(fault: Mapping[str, Any], model: type[BaseModel]) -> str:
    if fault["type"] == "extra_forbidden":
        *path, key = fault["loc"]
        keys = _keys(model, path)
        near = spelling.nearest(str(key), keys, whole=True)
        hint = f"Did you mean {near}?" if near else f"I know {listing(keys)}."
        return f"there is no such key here. {hint if keys else ''}".strip()
    bounds = {key: _bound(value) for key, value in fault.get("ctx", {}).items()}
    sentence = _SENTENCES.get(fault["type"], "I cannot read {value} here")
    return sentence.format(**bounds | {"value": _shown(fault["input"])})


def _bound(value: object) -> object:
    if isinstance(value, str):
        return value.replace("'", "")
    return number(value, 3) if isinstance(value, float) else value


def _shown(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "this table" if isinstance(value, Mapping) else "this list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "this number"
    return "nothing" if value is None else quoted(str(value))


def _where(location: Sequence[int | str], document: Any) -> str:
    """Write ("unit", 0, "at") as "unit 1 (Levy), at: ", since people count from one."""
    path = ""
    for place, part in enumerate(location):
        inside = _inside(document, part)
        if isinstance(part, int):
            name = _inside(inside, "name")
            path += f" {part + 1}" + (f" ({quoted(name)[1:-1]})" if isinstance(name, str) else "")
        elif _is_a_key(part, document, location[place + 1 :]):
            path += f", {quoted(part)[1:-1]}"
        else:
            continue
        document = inside
    return f"{path.removeprefix(', ')}: " if path else ""


def _is_a_key(part: str, document: Any, rest: Sequence[int | str]) -> bool:
    """Pydantic also names the member of a union that it tried, which the file does not have."""
    if not isinstance(document, Mapping):
        return False
    return not rest or isinstance(document.get(part), Mapping | list | tuple)


def _inside(document: Any, part: int | str) -> Any:
    if isinstance(document, Mapping):
        return document.get(part)
    is_item = isinstance(document, list | tuple) and isinstance(part, int) and part < len(document)
    return document[part] if is_item else None


def _keys(model: type[BaseModel], path: Sequence[int | str]) -> list[str]:
    """List the keys that the table at a path may have."""
    models = [model]
    for part in path:
        kinds = (_fields(each).get(str(part)) for each in models)
        models = [inner for kind in kinds for inner in _models(kind)] or models
    return list({key: None for each in models for key in _fields(each)})


def _fields(model: type[BaseModel]) -> dict[str, Any]:
    return {each.alias or name: each.annotation for name, each in model.model_fields.items()}


def _models(kind: Any) -> Iterator[type[BaseModel]]:
    if inner := get_args(kind):
        yield from (model for each in inner for model in _models(each))
    elif isinstance(kind, type) and issubclass(kind, BaseModel):
        yield kind
