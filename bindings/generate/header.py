"""What piton/piton.h declares, as clang reads it."""
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Member:
    """A field of a struct, or a parameter."""
    name: str
    type: str  # As C spells it; of one item, for an array.
    count: int = 0  # 0 unless it is an array.


@dataclass
class Function:
    name: str
    result: str
    parameters: list[Member]


@dataclass
class Struct:
    name: str  # Without "Piton".
    fields: list[Member]

    def callbacks(self) -> list[Function]:
        return [callback_of(member) for member in self.fields if is_callback(member.type)]


@dataclass
class Header:
    structs: list[Struct] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    constants: dict[str, int] = field(default_factory=dict)  # Without "PITON_".


def is_callback(c_type: str) -> bool:
    return "(*)" in c_type


def callback_of(member: Member) -> Function:
    result, parameters = member.type.split("(*)", 1)
    # A parameter may be a callback too, whose own commas are inside brackets.
    types = re.split(r", (?![^(]*\))", parameters[1:-1])
    return Function(member.name, result.strip(), [Member(f"p{i}", c_type) for i, c_type in enumerate(types)])


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0].lower() + pascal(name)[1:] if "_" in name else name[0].lower() + name[1:]


def members_of(node: dict[str, Any], kind: str) -> list[Member]:
    members = []
    for child in node.get("inner", []):
        if child["kind"] == kind:
            item, _, count = child["type"]["qualType"].partition("[")
            members.append(Member(child["name"], item.strip(), int(count[:-1] or 0)))
    return members


def read_header(path: Path) -> Header:
    dump = subprocess.run(["clang", "-x", "c", "-fsyntax-only", "-Xclang", "-ast-dump=json", str(path)],
                          check=True, capture_output=True, text=True).stdout
    header = Header()
    for node in json.loads(dump)["inner"]:
        name = node.get("name", "")
        if node["kind"] == "RecordDecl" and name.startswith("Piton") and "inner" in node:
            header.structs.append(Struct(name.removeprefix("Piton"), members_of(node, "FieldDecl")))
        # A game's library defines piton_register_moves.
        elif node["kind"] == "FunctionDecl" and name.startswith("piton_") and name != "piton_register_moves":
            result = node["type"]["qualType"].partition("(")[0].strip()
            header.functions.append(Function(name, result, members_of(node, "ParmVarDecl")))
        elif node["kind"] == "EnumDecl":
            value = -1
            for constant in node["inner"]:
                value = int(constant["inner"][0]["value"]) if "inner" in constant else value + 1
                header.constants[constant["name"].removeprefix("PITON_")] = value
    return header
