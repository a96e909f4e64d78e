"""Validates what a person wrote, whatever the case, spelling or decoration of its values."""

import re
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator
from pydantic.fields import FieldInfo

from rules.core.text import data_files, spelling, spreadsheets
from rules.core.text.data_files import Data, DataT

MOST_FAULTS = 200


class Phrased(Data):
    """A record that a person may write as one phrase, such as `Banner 15 per unit`."""

    @classmethod
    def fields_of(cls, phrase: str) -> dict[str, str]:
        raise NotImplementedError


def validate(model: type[DataT], document: Mapping[str, Any]) -> DataT:
    return data_files.validate(model, _fitted(model, document), MOST_FAULTS)


def _fitted(kind: Any, value: Any) -> Any:
    """Rewrite a value as its field's type would have it.

    `4+` and `6"` become numbers, `a, b` a tuple, and `INFANTRY` a member of its enum. What does
    not fit is left as it is, for validation to name.
    """
    origin, inner = get_origin(kind), [each for each in get_args(kind) if each is not NoneType]
    if origin is Annotated or (origin in (Union, UnionType) and len(inner) == 1):
        nothing = isinstance(value, str) and value.lower() in spreadsheets.NOTHING
        return None if nothing and origin is not Annotated else _fitted(inner[0], value)
    if origin is tuple and inner[-1] is ...:
        return _fitted_items(inner[0], value)
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, dict):
        return _fitted_fields(kind, value)
    if not isinstance(value, str):
        return value
    if isinstance(kind, type) and issubclass(kind, Enum):
        return spelling.match(value, [str(member.value) for member in kind]) or value
    if kind is int:
        return spreadsheets.whole_number(re.sub(r'(?<=\d) ?(?:\+|["”″]|cm)$', "", value))
    return value


def _fitted_items(kind: Any, value: Any) -> Any:
    if isinstance(value, str):
        value = spreadsheets.items(value)
        if isinstance(kind, type) and issubclass(kind, Phrased):
            value = [kind.fields_of(phrase) for phrase in value]
    return [_fitted(kind, each) for each in value] if isinstance(value, list) else value


def _fitted_fields(model: type[BaseModel], document: dict[str, Any]) -> dict[str, Any]:
    fields = {each.alias or name: each for name, each in model.model_fields.items()}
    keyed = {spelling.match(key, fields) or key: value for key, value in document.items()}
    if len(keyed) < len(document):  # One key is spelt in two ways, and validation names the other.
        return document
    return {key: _fitted_field(fields.get(key), value) for key, value in keyed.items()}


def _fitted_field(field: FieldInfo | None, value: Any) -> Any:
    """A dash is 0, except to a field with a reader of its own, for which it may mean no save."""
    if not field:
        return value
    has_a_reader = any(isinstance(each, BeforeValidator) for each in field.metadata)
    is_its_own = has_a_reader and field.annotation is int and value == spreadsheets.NONE
    return value if is_its_own else _fitted(field.annotation, value)
