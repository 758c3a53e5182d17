#!/usr/bin/env python3
"""Writes the manifest, the assembly definitions and the .meta files of a Unity package."""

import argparse
import json
import uuid
from pathlib import Path

NAME = "net.lockstep.core"
ASSEMBLY = "Lockstep.Net"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter"}
TEXT = {".json", ".md", ".txt"}
# The editor's system and the player's platform, for each kind of native library.
PLUGINS = {".so": ("Linux", "Linux64"), ".dll": ("Windows", "Win64")}
PLUGIN = """\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 1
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
        OS: {}
  - first:
      Standalone: {}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def write_json(path: Path, value: dict[str, object]) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n")


def importer_of(path: Path) -> str:
    if path.is_dir():
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    if path.suffix in PLUGINS:
        return PLUGIN.format(*PLUGINS[path.suffix])
    other = "TextScriptImporter" if path.suffix in TEXT else "DefaultImporter"
    name = "PackageManifestImporter" if path.name == "package.json" else other
    return f"{IMPORTERS.get(path.suffix, name)}:\n  externalObjects: {{}}\n"


def write_meta_files(package: Path) -> None:
    """A GUID depends only on the path, so that scenes keep their references across releases."""
    for path in sorted(package.rglob("*")):
        inside = path.relative_to(package)
        # Unity ignores folders whose names end in ~, but it copies a sample out of its own.
        top = inside.parts[0]
        if top.endswith("~") and (top != "Samples~" or len(inside.parts) < 3):
            continue
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{inside.as_posix()}").hex
        text = f"fileFormatVersion: 2\nguid: {guid}\n{importer_of(path)}"
        path.with_name(f"{path.name}.meta").write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("version")
    chosen = parser.parse_args()
    package: Path = chosen.package
    sample = {
        "displayName": "Bombs",
        "description": "A real-time game with prediction, late join and invite codes.",
        "path": "Samples~/Bombs",
    }
    manifest = {
        "name": NAME,
        "version": chosen.version,
        "displayName": "Lockstep",
        "description": "Peer-to-peer lockstep networking for games.",
        "unity": "2021.3",
        "samples": [sample],
    }
    write_json(package / "package.json", manifest)
    write_json(
        package / f"Runtime/{ASSEMBLY}.asmdef",
        {"name": ASSEMBLY, "allowUnsafeCode": True, "noEngineReferences": True},
    )
    (package / "Runtime/csc.rsp").write_text("-nullable:enable\n")
    write_json(package / "Samples~/Bombs/Bombs.asmdef", {"name": "Bombs", "references": [ASSEMBLY]})
    write_meta_files(package)


if __name__ == "__main__":
    main()
