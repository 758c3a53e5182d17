"""The raw declarations for Lua."""

import textwrap
from collections.abc import Iterator

from api import Api, Callback, Member, Type

COLUMNS = 100
EXACT_END = 1 << 53


def declare_type(c_type: Type, name: str) -> str:
    const = "const " if c_type.is_const else ""
    length = f"[{c_type.length}]" if c_type.length else ""
    return f"{const}{c_type.base} {'*' * c_type.pointers}{name}{length}".strip()


def declare(member: Member) -> str:
    if not isinstance(member.type, Callback):
        return declare_type(member.type, member.name)
    parameters = ", ".join(declare_type(each, "") for each in member.type.parameters)
    return declare_type(member.type.result, f"(*{member.name})({parameters})")


def declarations(api: Api) -> Iterator[str]:
    yield from (f"typedef {base} {name};" for name, base in api.aliases.items())
    # LuaJIT would box the values of a real enum, and those of an int are plain numbers.
    yield from (f"typedef int {name};" for name in api.enums)
    yield from (f"typedef struct {name} {name};" for name in (*api.opaque, *api.structs))
    for name, fields in api.structs.items():
        yield f"struct {name} {{"
        yield from (f"    {declare(field)};" for field in fields)
        yield "};"
    for name, function in api.functions.items():
        parameters = ", ".join(map(declare, function.parameters)) or "void"
        line = declare_type(function.result, f"{name}({parameters});")
        yield from textwrap.wrap(line, COLUMNS, subsequent_indent="    ")


def entries(values: dict[str, int], indent: str) -> Iterator[str]:
    for name, value in values.items():
        yield f"{indent}{name} = {value}{'ULL' if value > EXACT_END else ''},"


def module(api: Api) -> Iterator[str]:
    yield "-- The C declarations. lib/bindings/generator/main.py writes this file from the headers."
    yield 'require("ffi").cdef([['
    yield from declarations(api)
    yield "]])"
    yield ""
    yield f'local raw = {{ version = "{api.version}" }}'
    yield ""
    yield "raw.constants = {"
    yield from entries(api.constants, "    ")
    yield "}"
    yield ""
    yield "raw.enums = {"
    for name, values in api.enums.items():
        yield f"    {name} = {{"
        yield from entries(values, "        ")
        yield "    },"
    yield "}"
    yield ""
    yield "return raw"


def files(api: Api) -> dict[str, str]:
    """Each file's text, by its path from the project's root."""
    return {"lib/bindings/lua/lockstep/raw.lua": "\n".join(module(api)) + "\n"}
