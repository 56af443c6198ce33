"""usage: pack.py FOLDER LIBRARY... Writes FOLDER/piton-unity.tgz, a package for Unity's Package Manager."""
import hashlib
import io
import sys
import tarfile
from pathlib import Path, PurePosixPath

HERE = Path(__file__).resolve().parent
# By a native library's suffix: its folder, and Unity's names for its player and for its editor's system.
PLATFORMS = {".dll": ("Windows", "Win64"), ".so": ("Linux", "Linux64")}

PLUG_IN = """PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def meta_of(path: PurePosixPath, is_folder: bool) -> bytes:
    """Unity ignores a package's file that has no meta file. An id comes from the path, so it outlasts an upgrade."""
    guid = hashlib.sha256(f"piton/{path}".encode()).hexdigest()[:32]
    text = f"fileFormatVersion: 2\nguid: {guid}\n" + ("folderAsset: yes\n" if is_folder else "")
    if path.suffix in PLATFORMS:
        system, player = PLATFORMS[path.suffix]
        text += PLUG_IN.format(system=system, player=player)
    return text.encode()


def contents(libraries: list[Path]) -> dict[str, bytes]:
    sources = {"package.json": HERE / "package.json", "LICENSE.md": HERE.parents[1] / "LICENSE",
               "Runtime/Piton.asmdef": HERE / "Piton.asmdef"}
    sources |= {f"Runtime/{path.name}": path for path in (HERE.parent / "csharp/Piton").glob("*.cs")}
    sources |= {f"Runtime/Plugins/{PLATFORMS[path.suffix][0]}/{path.name}": path for path in libraries}
    files = {name: path.read_bytes() for name, path in sources.items()}
    for path in map(PurePosixPath, sources):
        files[f"{path}.meta"] = meta_of(path, False)
        files |= {f"{folder}.meta": meta_of(folder, True) for folder in path.parents[:-1]}
    return files


def main() -> None:
    with tarfile.open(Path(sys.argv[1]) / "piton-unity.tgz", "w:gz") as archive:
        for name, data in sorted(contents([Path(name) for name in sys.argv[2:]]).items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    main()
