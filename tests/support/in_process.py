"""Running the `kibitz` command within this process, which saves starting Python."""

import io
import json
import sys
from typing import NamedTuple
from unittest import mock

import kibitz.cli


class Result(NamedTuple):
    status: int
    out: str
    err: str


def command(*arguments, stdin=b"", encoding="utf-8"):
    given, out, err = (io.TextIOWrapper(io.BytesIO(data), encoding) for data in (stdin, b"", b""))
    argv = ["kibitz", *map(str, arguments)]
    status = 0
    with (
        mock.patch.multiple(sys, argv=argv, stdin=given, stdout=out, stderr=err),
        mock.patch("os._exit", sys.exit),
    ):
        try:
            kibitz.cli.main()
        except SystemExit as leaving:
            status = leaving.code
    out.seek(0), err.seek(0)
    return Result(status, out.read(), err.read())


def printed(*arguments, **options):
    result = command(*arguments, **options)
    assert (result.status, result.err) == (0, ""), result.err
    return result.out


def answer(*arguments, **options):
    return json.loads(printed(*arguments, "--json", **options))
