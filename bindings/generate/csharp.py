"""The low layer of the C# binding."""
from header import Function, Header, Member, Struct, camel, is_callback, pascal

PLAIN = {"void": "void", "char": "byte", "int": "int", "int32_t": "int", "uint32_t": "uint", "size_t": "nint",
         "float": "float", "double": "double", "PitonText": "Text"}
# An array up to this long becomes a field for each item, which is all that C# 9 allows for structs.
LONGEST_UNROLLED = 4

PREAMBLE = """#nullable enable
using System.Runtime.InteropServices;

namespace Piton.Interop
{"""

LIBRARY = """// These platforms link plug-ins into the program. Define PITON_STATIC for any other that does.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || UNITY_SWITCH || PITON_STATIC) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "piton";
#endif"""


class Writer:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.structs = {f"Piton{struct.name}": f"N{struct.name}" for struct in header.structs}

    def type_of(self, c_type: str) -> str:
        """A handle, and a pointer to a callback, is an `nint`."""
        base = c_type.removeprefix("const ").rstrip(" *")
        name = PLAIN.get(base) or self.structs.get(base)
        return "nint" if name is None or is_callback(c_type) else name + "*" * c_type.endswith("*")

    def parameter(self, member: Member, by_reference: bool) -> str:
        kind = self.type_of(member.type)
        if member.type == "const char *":
            kind = "[MarshalAs(UnmanagedType.LPUTF8Str)] string?"
        elif by_reference and member.type.removeprefix("const ").rstrip(" *") in self.structs and kind.endswith("*"):
            kind = ("in " if member.type.startswith("const") else "ref ") + kind[:-1]
        return f"{kind} @{camel(member.name)}"

    def imports(self, function: Function) -> list[str]:
        """With pointers, for arrays and null; and with references to structs."""
        lists = {", ".join(self.parameter(member, way) for member in function.parameters) for way in (False, True)}
        return [line for parameters in sorted(lists) for line in (
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
            f"public static extern {self.type_of(function.result)} {function.name}({parameters});")]

    def fields(self, member: Member) -> str:
        kind = "nint" if member.type.endswith("*") else self.type_of(member.type)
        if member.count > LONGEST_UNROLLED:
            return f"public fixed {kind} {pascal(member.name)}[{member.count}];"
        names = [f"{pascal(member.name)}{i}" for i in range(member.count)] or [pascal(member.name)]
        return f"public {kind} {', '.join(names)};"

    def delegate(self, callback: Function) -> list[str]:
        types = ["nint" if member.type == "void *" else self.type_of(member.type) for member in callback.parameters]
        parameters = ", ".join(f"{kind} p{i}" for i, kind in enumerate(types))
        return ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                f"public delegate {self.type_of(callback.result)} {pascal(callback.name)}Call({parameters});"]

    def struct(self, struct: Struct) -> list[str]:
        lines = [self.fields(member) for member in struct.fields]
        lines += [line for callback in struct.callbacks() for line in self.delegate(callback)]
        return [f"    public unsafe struct N{struct.name}", "    {",
                *(f"        {line}" for line in lines), "    }", ""]

    def text(self) -> str:
        members = [f"public const int {pascal(name)} = {value};" for name, value in self.header.constants.items()]
        members += [line for function in self.header.functions for line in self.imports(function)]
        # Text has the layout of a PitonText, and methods besides.
        structs = [line for struct in self.header.structs if struct.name != "Text" for line in self.struct(struct)]
        return "\n".join([PREAMBLE, *structs, "    public static unsafe class Native", "    {", LIBRARY,
                          *(f"        {line}" for line in members), "    }", "}", ""])


def write_csharp(header: Header) -> str:
    return Writer(header).text()
