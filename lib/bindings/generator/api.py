"""The public C API as data: clang reads the headers, and a C program prints their constants."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
CLANG = ["clang", "-std=c11", f"-I{ROOT}/include"]
HEADER = str(ROOT / "include/lockstep/lockstep.h")

Node = dict[str, Any]


@dataclass(frozen=True)
class Type:
    base: str
    """Such as uint32_t, lstep_id, char or void."""
    pointers: int = 0
    is_const: bool = False
    length: int = 0
    """Of an array, and otherwise 0."""


@dataclass(frozen=True)
class Callback:
    result: Type
    parameters: tuple[Type, ...]


@dataclass(frozen=True)
class Member:
    """A field or a parameter."""

    name: str
    type: Type | Callback
    spelling: str
    """The type as C writes it."""


@dataclass(frozen=True)
class Function:
    result: Type
    parameters: list[Member]


@dataclass(frozen=True)
class Api:
    """Everything is by its C name, in the order of the headers."""

    version: str
    constants: dict[str, int]
    aliases: dict[str, str]
    enums: dict[str, dict[str, int]]
    opaque: list[str]
    structs: dict[str, list[Member]]
    functions: dict[str, Function]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_c(statements: list[str]) -> list[str]:
    """The lines that the statements print."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "print.c"), Path(folder, "print")
        body = "\n".join(statements)
        source.write_text(f"#include <stdio.h>\nint main(void) {{\n{body}\n}}\n")
        output_of(*CLANG, "-include", HEADER, str(source), "-o", str(program))
        return output_of(str(program)).splitlines()


def values_of(names: list[str]) -> dict[str, int]:
    lines = run_c([f'printf("%llu\\n", (unsigned long long)({name}));' for name in names])
    return dict(zip(names, map(int, lines), strict=True))


def parse_type(spelling: str) -> Type:
    parts = re.fullmatch(r"(const )?(\w+) ?(\**)(?:\[(\d+)\])?", spelling.strip())
    if not parts:
        raise SystemExit(f"The generator does not know the C type {spelling}")
    return Type(parts[2], len(parts[3]), bool(parts[1]), int(parts[4] or 0))


def parse_member(node: Node) -> Member:
    spelling = node["type"]["qualType"]
    result, is_callback, parameters = spelling.partition("(*)")
    if not is_callback:
        return Member(node["name"], parse_type(spelling), spelling)
    types = tuple(map(parse_type, parameters.strip("()").split(",")))
    return Member(node["name"], Callback(parse_type(result), types), spelling)


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def read_macros() -> tuple[str, dict[str, int]]:
    """The version, and the constants."""
    text = output_of(*CLANG, "-E", "-dD", HEADER)
    macros = dict(re.findall(r"^#define (LSTEP_\w+) (.+)", text, re.MULTILINE))
    del macros["LSTEP_API"]
    return macros.pop("LSTEP_VERSION").strip('"'), values_of(list(macros))


def read() -> Api:
    tree = json.loads(output_of(*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", HEADER))

    def declared(kind: str) -> dict[str, Node]:
        nodes = children(tree, kind)
        return {node["name"]: node for node in nodes if node.get("name", "").startswith("lstep_")}

    records = declared("RecordDecl")
    enumerators = {
        name: [child["name"] for child in children(node, "EnumConstantDecl")]
        for name, node in declared("EnumDecl").items()
    }
    values = values_of([name for names in enumerators.values() for name in names])
    version, constants = read_macros()
    return Api(
        version=version,
        constants=constants,
        aliases={
            name: node["type"]["qualType"]
            for name, node in declared("TypedefDecl").items()
            if name not in records and name not in enumerators
        },
        enums={enum: {name: values[name] for name in names} for enum, names in enumerators.items()},
        opaque=[name for name, node in records.items() if not children(node, "FieldDecl")],
        structs={
            name: [parse_member(field) for field in fields]
            for name, node in records.items()
            if (fields := children(node, "FieldDecl"))
        },
        functions={
            name: Function(
                parse_type(node["type"]["qualType"].partition("(")[0]),
                [parse_member(parameter) for parameter in children(node, "ParmVarDecl")],
            )
            for name, node in declared("FunctionDecl").items()
        },
    )


def layout(api: Api) -> list[str]:
    """As the C compiler has it: `STRUCT SIZE`, and then `STRUCT.FIELD OFFSET` for each field."""
    statements = []
    for name, fields in api.structs.items():
        statements.append(f'printf("{name} %zu\\n", sizeof({name}));')
        statements += [
            f'printf("{name}.{field.name} %zu\\n", offsetof({name}, {field.name}));'
            for field in fields
        ]
    return run_c(statements)
