"""Tables as TOML that a person can read, or as JSON."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kibitz.games.core.words import escaped

_LINE = 90


def text_for(path: Path, table: Mapping[str, Any], notes: Mapping[str, str] | None = None) -> str:
    if path.suffix.lower() == ".json":
        return json.dumps(table, indent=2) + "\n"
    return toml_text(table, notes)


def toml_text(table: Mapping[str, Any], notes: Mapping[str, str] | None = None) -> str:
    """`notes` are comments by key. Those of keys that are left out stand as hints."""
    import tomlkit

    def comment(key: str) -> str:
        return "".join(f"# {line}\n" for line in (notes or {}).get(key, "").splitlines())

    items = {key: _item(key, value) for key, value in table.items()}
    sections = [key for key, item in items.items() if item.is_table() or item.is_aot()]
    plain = [
        comment(key) + tomlkit.dumps({key: items[key]}) for key in items if key not in sections
    ]
    hints = "".join(comment(key) for key in notes or {} if key not in table)
    later = [comment(key) + tomlkit.dumps({key: items[key]}) for key in sections]
    return "\n".join(part for part in ["".join(plain), hints, *later] if part)


def _item(key: str, value: Any) -> Any:
    """Short values go on one line, and long ones get a section or a line for each entry."""
    import tomlkit

    inline = as_inline(value)
    if key == "players":
        return tomlkit.item([{k: as_inline(v) for k, v in player.items()} for player in value])
    if len(inline.as_string()) + len(key) <= _LINE and key not in ("province", "record", "moves"):
        return inline
    if isinstance(value, Mapping):
        return tomlkit.item({name: _item(name, part) for name, part in value.items()})
    return inline.multiline(True) if isinstance(value, list) else inline


def as_inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: as_inline(part) for key, part in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(as_inline, value))
        return array
    if isinstance(value, str) and escaped(value) != value:
        return tomlkit.value(escaped(json.dumps(value, ensure_ascii=False)))
    return tomlkit.item(value)
