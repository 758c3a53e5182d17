"""The Godot extension's tables, its mechanical methods and its class reference.

They join the headers to lib/bindings/godot/classes, whose format lockstep.txt there describes.
"""

import re
import textwrap
import xml.etree.ElementTree as xml
from dataclasses import dataclass, field

from api import ROOT, Api, Member, Type

FOLDER = "lib/bindings/godot"
NOTICE = "Written by lib/bindings/generator/main.py. Do not edit."
# The extension's kinds of value, and Godot's name for each.
KINDS = {
    "void": "void",
    "bool": "bool",
    "i32": "int",
    "u32": "int",
    "i64": "int",
    "float": "float",
    "text": "String",
    "path": "String",
    "texts": "PackedStringArray",
    "bytes": "PackedByteArray",
    "mutable_bytes": "PackedByteArray",
    "int32s": "PackedInt32Array",
    "int64s": "PackedInt64Array",
    "mutable_int64s": "PackedInt64Array",
    "Array": "Array",
    "Dictionary": "Dictionary",
}
SCALARS = {
    "void": "void",
    "int": "bool",
    "int32_t": "i32",
    "uint16_t": "u32",
    "uint32_t": "u32",
    "uint64_t": "i64",
    "double": "float",
}
ARRAYS = {
    "char": "text",
    "void": "bytes",
    "uint8_t": "bytes",
    "int32_t": "int32s",
    "uint32_t": "int32s",
    "uint64_t": "int64s",
}
# Any other default is its type's zero.
DEFAULT_NUMBERS = {"true": "1", "everyone": "EVERYONE"}
# These have state of their own, and so a CLASS_hooks in src/.
HOOKED = {"LockstepSession", "LockstepTurn", "LockstepRemap", "LockstepBrowser"}


@dataclass
class Value:
    """A property or an argument."""

    name: str
    type: str
    default: str = ""
    doc: str = ""
    place: str = ""
    """Where the C struct has it, as C initialisers."""


@dataclass
class Method:
    """Or a signal, whose `target` is its event."""

    name: str
    qualifier: str
    arguments: list[Value]
    result: str
    doc: str
    target: str = ""
    body: list[str] = field(default_factory=list)


@dataclass
class Class:
    name: str
    parent: str
    struct: str
    is_writable: bool
    doc: str
    properties: list[Value] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)
    signals: list[Method] = field(default_factory=list)
    constants: list[Value] = field(default_factory=list)

    @property
    def prefix(self) -> str:
        return snake(self.name.removeprefix("Lockstep") or self.name)


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def parts(pattern: str, text: str) -> list[str]:
    if not (found := re.fullmatch(pattern, text)):
        raise SystemExit(f"{FOLDER}/classes: cannot read the entry {text}")
    return list(found.groups(""))


def read_entries() -> list[tuple[str, str]]:
    text = "".join(path.read_text() for path in sorted((ROOT / FOLDER / "classes").glob("*.txt")))
    lines = re.sub(r"\n +", " ", text).splitlines()
    entries = [line.partition(" | ") for line in lines if line and not line.startswith("#")]
    return [(declaration, doc) for declaration, _, doc in entries]


class Model:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.classes: dict[str, Class] = {}
        self.groups: dict[str, str] = {}
        """Whether each is an enum or flags."""
        self.covered: set[str] = set()
        """The C names that have a counterpart, or a reason for having none."""
        entries = read_entries()
        for declaration, doc in entries:
            words = declaration.split()
            if "class" in words[:2]:
                pattern = r"(writable )?class (\w+) extends (\w+)(?: = (\w+))?"
                writable, name, parent, struct = parts(pattern, declaration)
                self.classes[name] = Class(name, parent, struct, bool(writable), doc)
            elif words[0] in ("enum", "flags"):
                self.groups[words[1]] = words[0]
        self.class_of = {each.struct: each.name for each in self.classes.values() if each.struct}
        self.covered.update(self.class_of)
        self.read_members(entries)
        self.check_coverage()

    def read_members(self, entries: list[tuple[str, str]]) -> None:
        upcoming = iter(self.classes.values())
        owner, group = self.classes["Lockstep"], ""
        for declaration, doc in entries:
            keyword, _, rest = declaration.partition(" ")
            if keyword in ("class", "writable"):
                owner = next(upcoming)
            elif keyword in ("enum", "flags", "constants"):
                group = rest
            elif keyword == "const":
                owner.constants.append(Value(rest, group, doc=doc))
                self.covered.add(f"LSTEP_{rest}")
            elif keyword == "omit":
                self.covered.add(rest)
            elif keyword == "var":
                owner.properties.append(self.read_property(owner, rest, doc))
            elif keyword == "signal":
                owner.signals.append(self.read_signal(rest, doc))
            else:
                owner.methods.append(self.read_method(owner, declaration, doc))

    def check_coverage(self) -> None:
        names = [*self.api.constants, *self.api.structs]
        names += [name for enum in self.api.enums.values() for name in enum]
        names += [
            f"{struct}.{member.name}"
            for struct in self.class_of
            for member in self.api.structs[struct]
            if member.name not in ("size", "reserved")
        ]
        if missing := [name for name in names if name not in self.covered]:
            raise SystemExit(f"{FOLDER}/classes says nothing of {', '.join(missing)}")

    def type_of(self, member: Member, is_array: bool = False) -> str:
        assert isinstance(member.type, Type)
        base = self.api.aliases.get(member.type.base, member.type.base)
        if base in self.class_of:
            return f"Array[{self.class_of[base]}]" if is_array else self.class_of[base]
        if base in self.api.enums:
            return base.removeprefix("lstep_").title().replace("_", "")
        if base == "lstep_remap":
            return "LockstepRemap"
        if base in ("lstep_transport_address", "lstep_identity"):
            return "bytes"
        if member.name == "path":
            return "path"
        return ARRAYS[base] if member.type.pointers or member.type.length else SCALARS[base]

    def field_of(self, struct: str, name: str) -> Member:
        return {member.name: member for member in self.api.structs[struct]}[name]

    def read_property(self, owner: Class, declaration: str, doc: str) -> Value:
        pattern = r"(\w+)(?: as (\w+))?(?:\[(.+)\])?(?:: (\S+))?(?: = (\w+))?"
        name, alias, count, kind, default = parts(pattern, declaration)
        if not owner.struct:
            return Value(name, kind, default, doc)
        self.covered.update(f"{owner.struct}.{each}" for each in (name, count))
        member = self.field_of(owner.struct, name)
        assert isinstance(member.type, Type)
        value = Value(alias or name, kind or self.type_of(member, bool(count)), default, doc)
        if name in ("commands", "transport"):  # Their structs are filled in by hand.
            return value
        length = member.type.length
        if member.type.base == "lstep_identity":
            length = self.api.constants["LSTEP_KEY_BYTES"]
        if member.type.base == "lstep_transport_address":
            name, count = f"{name}.bytes", f"{name}.byte_count"
            length = self.api.constants["LSTEP_TRANSPORT_ADDRESS_MAX"]
        places = [f"{'POINTER' if member.type.pointers else 'INLINE'}({owner.struct}, {name})"]
        places += [f"COUNT({owner.struct}, {count})"] if count else []
        places += [f".length = {length}"] if length else []
        value.place = ", ".join(places)
        return value

    def read_signal(self, declaration: str, doc: str) -> Method:
        pattern = r"(\w+)(?:\((\w+)(?: as (\w+))?\))?(?: = (\w+))?"
        name, detail, alias, event = parts(pattern, declaration)
        self.covered.add(f"LSTEP_EVENT_{event}")
        signal = Method(name, "", [], "void", doc, event)
        if detail:
            kind = self.type_of(self.field_of("lstep_event", detail))
            place = f"POINTER(lstep_event, {detail})"
            signal.arguments.append(Value(alias or detail, kind, place=place))
        return signal

    def read_method(self, owner: Class, declaration: str, doc: str) -> Method:
        pattern = r"(?:(static|virtual) )?func (\w+)(?:\((.*)\)(?: -> (\S+))?| = (\w+))"
        qualifier, name, arguments, result, function = parts(pattern, declaration)
        method = Method(name, qualifier, [], result or "void", doc)
        if qualifier == "virtual":
            self.covered.add(f"{owner.struct}.{name[1:]}")
        else:
            method.target = f"{owner.prefix}_{name.lstrip('_')}"
        if function:
            self.wrap(method, function)
        for argument in filter(None, arguments.split(", ")):
            name, kind, default = parts(r"(\w+): (\S+)(?: = (\w+))?", argument)
            method.arguments.append(Value(name, kind, default))
        return method

    def wrap(self, method: Method, name: str) -> None:
        """Gives the method the C function's signature, and a body that calls it."""
        function, passed, filled = self.api.functions[name], [], ""
        for member, following in zip(
            function.parameters, [*function.parameters[1:], None], strict=False
        ):
            assert isinstance(member.type, Type)
            argument = f"call->arguments[{len(method.arguments)}]"
            if member.type.base == "lstep_session":
                method.body += ["lstep_session *session = session_of(call);"]
                method.body += ["if (!session)", "    return;"]
                passed.append("session")
            elif member.type.base == "size_t":
                passed.append(f"call->arguments[{len(method.arguments) - 1}].count")
            elif member.type.pointers and not member.type.is_const:
                filled = member.type.base
                size = ".size = sizeof filled" if self.is_sized(filled) else "0"
                method.body.append(f"{filled} filled = {{{size}}};")
                passed.append("&filled")
            else:
                kind = self.type_of(member, bool(following and following.spelling == "size_t"))
                default = "null" if member.name == "options" else ""
                method.arguments.append(Value(member.name, kind, default))
                number = f"({member.spelling}){argument}.number"
                passed.append(f"{argument}.items" if member.type.pointers else number)
        called = f"{name}({', '.join(passed)})"
        method.result = self.type_of(Member("", function.result, ""))
        if filled:
            method.result = self.class_of[filled]
            check = "session_check(call, {})" if "session" in passed else "{} == LSTEP_OK"
            method.body += [f"if ({check.format(called)})", "    return_struct(call, &filled);"]
        elif method.result == "Result" and "session" in passed:
            method.body.append(f"session_check(call, {called});")
        elif method.result in ("text", "float", "bool"):
            method.body.append(f"make_{method.result}(&call->result, {called});")
        else:
            method.body.append(f"make_int(&call->result, (int64_t){called});")

    def is_sized(self, struct: str) -> bool:
        return self.api.structs[struct][0].name == "size"

    def c_type(self, kind: str) -> str:
        if kind in KINDS:
            return f"{{.kind = KIND_{kind.upper()}}}"
        if kind in self.groups:
            return f'{{.kind = KIND_{self.groups[kind].upper()}, .group = "{kind}"}}'
        owner = self.classes[kind.removeprefix("Array[").removesuffix("]")]
        shape = "OBJECT" if kind == owner.name else "OBJECTS"
        return f"{{.kind = KIND_{shape}, .of = &{owner.prefix}_class}}"

    def c_value(self, value: Value) -> str:
        items = [f'.name = "{value.name}"', f".type = {self.c_type(value.type)}", value.place]
        items += [".has_default = true"] if value.default else []
        if value.default in DEFAULT_NUMBERS:
            items.append(f".default_number = {DEFAULT_NUMBERS[value.default]}")
        return f"{{{', '.join(filter(None, items))}}}"

    def c_method(self, method: Method, is_signal: bool = False) -> str:
        items = [f'.name = "{method.name}"', f".result = {self.c_type(method.result)}"]
        if method.target:
            items.append(f"{'.event = LSTEP_EVENT_' if is_signal else '.run = '}{method.target}")
        if method.qualifier:
            items.append(f".is_{method.qualifier} = true")
        if method.arguments:
            items.append(f".argument_count = {len(method.arguments)}")
            arguments = ", ".join(map(self.c_value, method.arguments))
            items.append(f".arguments = (const member[]){{{arguments}}}")
        return f"{{{', '.join(items)}}}"

    def c_class(self, owner: Class) -> list[str]:
        lines = []
        for method in owner.methods:
            if method.body:
                lines += [f"static void {method.target}(method_call *call)", "{"]
                lines += [*(f"    {line}" for line in method.body), "}", ""]
        items = [f'.name = "{owner.name}"', f'.parent = "{owner.parent}"']
        items += [".is_writable = true"] if owner.is_writable or owner.parent == "Node" else []
        items += [f".hooks = &{owner.prefix}_hooks"] if owner.name in HOOKED else []
        if owner.struct:
            items.append(f".struct_size = sizeof({owner.struct})")
            items += [".is_sized = true"] if self.is_sized(owner.struct) else []
        constants = [
            f'{{"{each.name}", {self.c_type(each.type or "i64")}, (int64_t)LSTEP_{each.name}}}'
            for each in owner.constants
        ]
        for element, name, rows in (
            ("member", "field", [self.c_value(each) for each in owner.properties]),
            ("method", "method", [self.c_method(each) for each in owner.methods]),
            ("method", "signal", [self.c_method(each, True) for each in owner.signals]),
            ("constant", "constant", constants),
        ):
            if rows:
                lines.append(f"static const {element} {owner.prefix}_{name}s[] = {{")
                lines += [*(f"    {row}," for row in rows), "};"]
                items += [f".{name}s = {owner.prefix}_{name}s", f".{name}_count = {len(rows)}"]
        lines.append(f"const class_info {owner.prefix}_class = {{")
        return [*lines, *(f"    {item}," for item in items), "};", ""]

    def source(self) -> list[str]:
        lines = ['#include "generated.h"', "", '#include "session.h"', ""]
        most = max(len(each.arguments) for owner in self.classes.values() for each in owner.methods)
        lines += [f'_Static_assert(ARGUMENTS_MAX >= {most}, "a method has more arguments");', ""]
        for owner in self.classes.values():
            lines += self.c_class(owner)
        # The class with the enums comes first, as the others name them.
        order = sorted(self.classes.values(), key=lambda each: each.parent != "Object")
        lines.append("const class_info *const all_classes[CLASS_COUNT] = {")
        return [*lines, *(f"    &{each.prefix}_class," for each in order), "};"]

    def header(self) -> list[str]:
        lines = ["#ifndef GODOT_GENERATED_H", "#define GODOT_GENERATED_H", ""]
        lines += ['#include "classes.h"', "", f"enum {{ CLASS_COUNT = {len(self.classes)} }};"]
        lines.append("extern const class_info *const all_classes[CLASS_COUNT];")
        for owner in self.classes.values():
            lines += ["", f"extern const class_info {owner.prefix}_class;"]
            if owner.name in HOOKED:
                lines.append(f"extern const class_hooks {owner.prefix}_hooks;")
            by_hand = [each for each in owner.methods if each.target and not each.body]
            lines += [f"void {each.target}(method_call *call);" for each in by_hand]
        return [*lines, "", "#endif"]

    def xml_type(self, kind: str) -> dict[str, str]:
        if kind in self.groups:
            flags = {"is_bitfield": "true"} if self.groups[kind] == "flags" else {}
            return {"type": "int", "enum": f"Lockstep.{kind}", **flags}
        return {"type": KINDS.get(kind) or re.sub(r"Array\[(\w+)\]", r"\1[]", kind)}

    def reference(self, owner: Class) -> str:
        """The class in the format of Godot's own class reference."""
        root = xml.Element("class", name=owner.name, inherits=owner.parent)
        brief = re.split(r"(?<=\.) ", owner.doc, maxsplit=1)[0]
        xml.SubElement(root, "brief_description").text = brief
        xml.SubElement(root, "description").text = owner.doc
        for tag, methods in ("method", owner.methods), ("signal", owner.signals):
            section = xml.SubElement(root, f"{tag}s")
            for method in (each for each in methods if each.doc):
                node = xml.SubElement(section, tag, name=method.name)
                if method.qualifier:
                    node.set("qualifiers", method.qualifier)
                if tag == "method":
                    xml.SubElement(node, "return", self.xml_type(method.result))
                for index, value in enumerate(method.arguments):
                    kind = self.xml_type(value.type)
                    xml.SubElement(node, "param", {"index": str(index), "name": value.name, **kind})
                xml.SubElement(node, "description").text = method.doc
        section = xml.SubElement(root, "members")
        for value in owner.properties:
            attributes = {"name": value.name, **self.xml_type(value.type)}
            xml.SubElement(section, "member", attributes).text = value.doc
        section = xml.SubElement(root, "constants")
        numbers = dict(self.api.constants)
        for enum in self.api.enums.values():
            numbers.update(enum)
        for value in owner.constants:
            signed = (numbers[f"LSTEP_{value.name}"] + 2**63) % 2**64 - 2**63
            node = xml.SubElement(section, "constant", name=value.name, value=str(signed))
            if value.type:
                node.set("enum", value.type)
            node.text = value.doc
        root[:] = [child for child in root if child.text or len(child)]
        xml.indent(root, "\t")
        text = xml.tostring(root, encoding="unicode")
        return f'<?xml version="1.0" encoding="UTF-8" ?>\n<!-- {NOTICE} -->\n{text}\n'


def c_file(lines: list[str]) -> str:
    wrapped = [textwrap.fill(line, 100, subsequent_indent=" " * 8) for line in lines]
    return "\n".join([f"/* {NOTICE} */", "/* clang-format off */", *wrapped, ""])


def files(api: Api) -> dict[str, str]:
    """Each file's text, by its path from the project's root."""
    model = Model(api)
    return {
        f"{FOLDER}/src/generated.h": c_file(model.header()),
        f"{FOLDER}/src/generated.c": c_file(model.source()),
        **{
            f"{FOLDER}/doc_classes/{name}.xml": model.reference(owner)
            for name, owner in model.classes.items()
        },
    }
