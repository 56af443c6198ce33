"""The low layer of the web binding: TypeScript, and the C++ that has the compiler check its layouts."""
from dataclasses import dataclass

from header import Function, Header, Member, Struct, camel, is_callback


@dataclass
class Layout:
    """How a type lies in a 32-bit module's memory."""
    name: str  # Of the object that reads and writes it.
    type: str
    size: int
    align: int


UNSIGNED = Layout("unsigned", "number", 4, 4)
SIGNED = Layout("signed", "number", 4, 4)
# fields.ts has these.
BY_HAND = {"double": Layout("double", "number", 8, 8), "float": Layout("float", "number", 4, 4), "int": SIGNED,
           "int32_t": SIGNED, "uint32_t": UNSIGNED, "size_t": UNSIGNED, "PitonVec3": Layout("vec3", "Vec3", 24, 8),
           "PitonQuat": Layout("quat", "Quat", 32, 8), "PitonPose": Layout("pose", "Pose", 56, 8),
           "PitonText": Layout("text", "string", 8, 4), "PitonMessage": Layout("message", "string", 512, 1)}

IMPORTS = """\
import { double, float, pose, readArray, signed, type Struct, text, unsigned, vec3, writeArray } from "./fields.js";
import type { Pose, Vec3 } from "./types.js";

export * from "./fields.js";
"""


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step


@dataclass
class Placed:
    member: Member
    layout: Layout
    offset: int

    @property
    def name(self) -> str:
        return camel(self.member.name)

    def declaration(self) -> str:
        return f"    {self.name}: {self.layout.type}{'[]' if self.member.count else ''};"

    def reading(self) -> str:
        place = f"memory, at + {self.offset}"
        if self.member.count:
            return f"        {self.name}: readArray({self.layout.name}, {self.member.count}, {place}),"
        return f"        {self.name}: {self.layout.name}.read({place}),"

    def writing(self) -> str:
        array = f"writeArray({self.layout.name}, {self.member.count}, "
        call = f"{array if self.member.count else self.layout.name + '.write('}memory, at + {self.offset}"
        return f"        if (value.{self.name} !== undefined) {call}, value.{self.name});"


def place_structs(header: Header) -> list[tuple[Struct, Layout, list[Placed]]]:
    layouts = dict(BY_HAND)
    placed = []
    for struct in header.structs:
        if f"Piton{struct.name}" in BY_HAND:
            continue
        fields, end = [], 0
        for member in struct.fields:
            layout = UNSIGNED if "*" in member.type else layouts[member.type]
            fields.append(Placed(member, layout, round_up(end, layout.align)))
            end = fields[-1].offset + layout.size * max(member.count, 1)
        align = max(each.layout.align for each in fields)
        layouts[f"Piton{struct.name}"] = Layout(camel(struct.name), struct.name, round_up(end, align), align)
        placed.append((struct, layouts[f"Piton{struct.name}"], fields))
    return placed


def signature(function: Function, parameters: list[Member]) -> str:
    listed = ", ".join(f"{camel(member.name)}: number" for member in parameters)
    return f"({listed}): {'void' if function.result == 'void' else 'number'};"


def callbacks_of(header: Header) -> list[tuple[str, Function]]:
    """Each with the name that the module imports it by."""
    return [(f"{camel(struct.name)}.{camel(callback.name)}", callback)
            for struct in header.structs for callback in struct.callbacks()]


def write_typescript(header: Header) -> str:
    lines = [IMPORTS, *(f"export const {name} = {value};" for name, value in header.constants.items())]
    for _, layout, fields in place_structs(header):
        lines += ["", f"export interface {layout.type} {{", *(each.declaration() for each in fields), "}",
                  f"export const {layout.name}: Struct<{layout.type}> = {{", f"    size: {layout.size},",
                  "    read: (memory, at) => ({", *(each.reading() for each in fields), "    }),",
                  "    write(memory, at, value) {", *(each.writing() for each in fields), "    },", "};"]
    lines += ["", "export interface Functions {"]
    lines += [f"    {function.name}{signature(function, function.parameters)}" for function in header.functions]
    lines += ["}", "", "/** By struct and field. Each is without its first parameter, `user`. */",
              "export interface Callbacks {"]
    for struct in filter(Struct.callbacks, header.structs):
        methods = [f"        {camel(each.name)}{signature(each, each.parameters[1:])}" for each in struct.callbacks()]
        lines += [f"    {camel(struct.name)}: {{", *methods, "    };"]
    names = [f'    "{name}",' for name, _ in callbacks_of(header)]
    return "\n".join([*lines, "}", "", "/** In the order of web_callback's index. */",
                      "export const CALLBACKS = [", *names,
                      "];", ""])


def write_host(header: Header) -> str:
    lines = ["// clang-format off", '#include "bindings/web/host.hpp"', '#include "piton/piton.h"', ""]
    lines += [f"static_assert(sizeof({name}) == {each.size} && alignof({name}) == {each.align});"
              for name, each in BY_HAND.items()]
    for struct, layout, fields in place_structs(header):
        lines.append(f"static_assert(sizeof(Piton{struct.name}) == {layout.size});")
        lines += [f"static_assert(offsetof(Piton{struct.name}, {each.member.name}) == {each.offset});"
                  for each in fields]
    callbacks = callbacks_of(header)
    for i, (name, callback) in enumerate(callbacks):
        types = ", ".join("void*" if is_callback(member.type) else member.type for member in callback.parameters)
        lines.append(f'PITON_FROM_HOST("{name}") {callback.result} hostCallback{i}({types});')
    cases = [f"    case {i}: return reinterpret_cast<void*>(hostCallback{i});" for i in range(len(callbacks))]
    return "\n".join([*lines, "", "PITON_FOR_HOST void* web_callback(int index) {", "    switch (index) {", *cases,
                      "    default: return nullptr;", "    }", "}", ""])
