"""Plain data as one large mixed-radix number: each digit has a base of its own."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

_MAX_DEPTH = 10
_TYPES = (bool, int, float, str, list, dict)
_PLAIN = "abcdefghijklmnopqrstuvwxyz _-+."


class Writer:
    def __init__(self) -> None:
        self._digits: list[tuple[int, int]] = []

    def put(self, digit: int, base: int) -> None:
        self._digits.append((digit, base))

    def number(self) -> int:
        number = 1  # marks the end, so that a reader cannot go on for ever
        for digit, base in reversed(self._digits):
            number = number * base + digit
        return number


class Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def take(self, base: int) -> int:
        self._number, digit = divmod(self._number, base)
        if not self._number:
            raise ValueError("it ends too soon")
        return digit

    def finish(self) -> None:
        if self._number != 1:
            raise ValueError("it goes on too long")


class Form(Protocol):
    """A shape of data. Writing another shape, or reading a bad number, raises ValueError."""

    def write(self, writer: Writer, value: Any) -> None: ...

    def read(self, reader: Reader) -> Any: ...


class OneOf:
    def __init__(self, values: Sequence[Any]) -> None:
        self._values = values

    def write(self, writer: Writer, value: Any) -> None:
        writer.put(self._values.index(value), len(self._values))

    def read(self, reader: Reader) -> Any:
        return self._values[reader.take(len(self._values))]


class Many:
    def __init__(self, form: Form) -> None:
        self._form = form

    def write(self, writer: Writer, value: Any) -> None:
        for part in value:
            writer.put(1, 2)
            self._form.write(writer, part)
        writer.put(0, 2)

    def read(self, reader: Reader) -> list[Any]:
        parts = []
        while reader.take(2):
            parts.append(self._form.read(reader))
        return parts


class Keys:
    """A table with these keys; or, if it is `sparse`, with some of them."""

    def __init__(self, forms: Mapping[str, Form], sparse: bool = False) -> None:
        self._forms, self._sparse = forms, sparse

    def write(self, writer: Writer, value: Any) -> None:
        if value.keys() - self._forms.keys() or not (
            self._sparse or len(value) == len(self._forms)
        ):
            raise ValueError("it has other keys")
        for key, form in self._forms.items():
            if self._sparse:
                writer.put(key in value, 2)
            if key in value:
                form.write(writer, value[key])

    def read(self, reader: Reader) -> dict[str, Any]:
        forms = self._forms.items()
        return {key: form.read(reader) for key, form in forms if not self._sparse or reader.take(2)}


class _Whole:
    """A whole number of any size from 0, in octal digits."""

    _DIGITS = Many(OneOf("01234567"))

    def write(self, writer: Writer, value: Any) -> None:
        self._DIGITS.write(writer, f"{value:o}".lstrip("0"))

    def read(self, reader: Reader) -> int:
        return int("".join(self._DIGITS.read(reader)) or "0", 8)


class _Letter:
    def write(self, writer: Writer, value: Any) -> None:
        writer.put(_PLAIN.find(value) + 1, len(_PLAIN) + 1)
        if value not in _PLAIN:
            writer.put(value.isascii(), 2)
            writer.put(ord(value), 0x80 if value.isascii() else 0x110000)

    def read(self, reader: Reader) -> str:
        if plain := reader.take(len(_PLAIN) + 1):
            return _PLAIN[plain - 1]
        return chr(reader.take(0x80 if reader.take(2) else 0x110000))


class Tree:
    """Any plain data, for one ID. A text is spelt out once, and then named by its number.

    zlib would be shorter, but its output differs between builds.
    """

    _WHOLE, _TEXT = _Whole(), Many(_Letter())

    def __init__(self) -> None:
        self._texts: list[str] = []

    def write(self, writer: Writer, value: Any) -> None:
        writer.put(_TYPES.index(type(value)), len(_TYPES))
        if isinstance(value, bool):
            writer.put(value, 2)
        elif isinstance(value, int):
            self._WHOLE.write(writer, value)
        elif isinstance(value, float | str):
            self._write_text(writer, str(value))
        else:
            self._WHOLE.write(writer, len(value))
            for part in value:
                if isinstance(value, dict):
                    self._write_text(writer, part)
                self.write(writer, value[part] if isinstance(value, dict) else part)

    def _write_text(self, writer: Writer, text: str) -> None:
        known = text in self._texts
        writer.put(self._texts.index(text) + 1 if known else 0, len(self._texts) + 1)
        if not known:
            self._TEXT.write(writer, text)
            self._texts.append(text)

    def read(self, reader: Reader, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            raise ValueError("it is nested too deep")
        sort = _TYPES[reader.take(len(_TYPES))]
        if sort is bool:
            return bool(reader.take(2))
        if sort is int:
            return self._WHOLE.read(reader)
        if sort in (float, str):
            return sort(self._read_text(reader))
        parts = range(self._WHOLE.read(reader))
        if sort is list:
            return [self.read(reader, depth + 1) for _ in parts]
        return {self._read_text(reader): self.read(reader, depth + 1) for _ in parts}

    def _read_text(self, reader: Reader) -> str:
        if known := reader.take(len(self._texts) + 1):
            return self._texts[known - 1]
        self._texts.append("".join(self._TEXT.read(reader)))
        return self._texts[-1]
