"""What the system and the parsers say in English, in the reader's language."""

import re

from kibitz.games.core.language import ENGLISH, current_language, marktr, tr
from kibitz.games.core.words import quoted

_SYSTEM = (
    marktr("No such file or directory"),
    marktr("Permission denied"),
    marktr("File exists"),
    marktr("Is a directory"),
    marktr("Not a directory"),
    marktr("File name too long"),
    marktr("No space left on device"),
    marktr("Read-only file system"),
)
# By how the message of tomllib or json starts. They give no codes.
_PARSERS = {
    "Invalid value": marktr("a value cannot be read"),
    "Expecting value": marktr("a value cannot be read"),
    "Expected '='": marktr("a key must be followed by ="),
    "Expecting ':'": marktr("a key must be followed by a colon"),
    "Expecting ','": marktr("a comma or a closing bracket is missing"),
    "Unclosed": marktr("a comma or a closing bracket is missing"),
    "Expected ']": marktr("a comma or a closing bracket is missing"),
    "Expecting property name": marktr("a key needs double quotes"),
    "Cannot": marktr("a key is given twice"),
    "Duplicate": marktr("a key is given twice"),
    "Unterminated": marktr("a closing quote is missing"),
    "Illegal character '\\n'": marktr("a closing quote is missing"),
    "Expected newline": marktr("something follows the value"),
    "Extra data": marktr("something follows the value"),
}


def system_cause(error: Exception) -> str:
    cause = str(getattr(error, "strerror", None) or error)
    return tr(cause) if cause in _SYSTEM else cause


def parser_cause(message: str) -> str:
    if current_language() == ENGLISH:
        return message
    known = (cause for start, cause in _PARSERS.items() if message.startswith(start))
    return tr(cause) if (cause := next(known, None)) else tr("something cannot be read")


def toml_fault(message: str, text: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.S)
    if not found:
        return tr("not valid TOML: {cause}", cause=parser_cause(message))
    cause = parser_cause(found[1])
    fault = tr(
        "line {line}, column {column}: not valid TOML: {cause} in {text}",
        line=found[2],
        column=found[3],
        cause=cause[:1].lower() + cause[1:],
        text=quoted(text.split("\n")[int(found[2]) - 1].strip()),
    )
    if found[1] == "Invalid value":
        fault += "; " + tr('words need straight quotes, as in "red"')
    return fault
