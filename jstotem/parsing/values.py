"""Checks a table of keys and values against a Struct, and says all that is wrong with it."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from jstotem.parsing.hints import look_alike, nearest, shown

S = TypeVar("S", bound=msgspec.Struct)


def convert(given: Mapping[str, Any], kind: type[S], where: str, problems: list[str]) -> S:
    """Builds the Struct. Each bad key keeps its default, and adds a message to `problems`."""
    if not given:
        return kind()
    fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
    values = {}
    for key, value in given.items():
        if key not in fields:
            hint = nearest(key, [*fields, *_inner_keys(fields, key)])
            problems.append(f"{where}{shown(key)[1:-1]}: no such key; {hint}{look_alike(key)}")
            continue
        info = types.type_info(fields[key])
        if isinstance(info, types.StructType) and isinstance(value, dict):
            values[key] = convert(value, info.cls, f"{where}{key}.", problems)
            continue
        if isinstance(info, types.LiteralType) and isinstance(value, str):
            value = value.strip().lower()
        try:
            values[key] = checked(value, fields[key], f"{where}{key}")
        except ValueError as error:
            problems.append(str(error))
    try:
        return kind(**values)
    except ValueError as error:
        problems.append(f"{where}{error}")
        return kind()


def checked(value: object, kind: Any, name: str) -> Any:
    """Converts a value to that type, or raises a ValueError that says what `name` must be."""
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, OverflowError):
        wanted = _describe(types.type_info(kind))
        hint = next(filter(None, map(look_alike, value if type(value) is list else [value])), "")
        raise ValueError(f"{name}: must be {wanted}, not {shown(value)}{hint}") from None


def _inner_keys(fields: Mapping[str, Any], key: str) -> list[str]:
    """Finds the sections that have this key, in case its heading was left out."""
    return [
        f"{name}.{key}"
        for name, kind in fields.items()
        if key in getattr(kind, "__struct_fields__", ())
    ]


def _describe(info: types.Type) -> str:
    match info:
        case types.LiteralType():
            return "one of " + ", ".join(str(value) for value in info.values)
        case types.IntType(le=None):
            return "a whole number" if info.ge is None else f"a whole number from {info.ge} up"
        case types.IntType():
            return f"a whole number from {info.ge} to {info.le}"
        case types.FloatType():
            return f"a number from {info.ge} to {info.le}"
        case types.BoolType():
            return "true or false"
        case types.VarTupleType():
            size = f" of {info.min_length} to {info.max_length}" if info.max_length else ""
            return f"a list{size}, each {_describe(info.item_type)}"
        case types.DictType():
            keys, values = _describe(info.key_type), _describe(info.value_type)
            return f"a dict, each key {keys} and each value {values}"
        case types.UnionType():
            options = [each for each in info.types if not isinstance(each, types.NoneType)]
            return ", or ".join(map(_describe, options))
        case types.StructType():
            return "a section"
    return "text in quotes"
