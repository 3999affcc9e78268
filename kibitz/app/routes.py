"""The server's addresses: the page, its script and styles, the calls, and files to download."""

import asyncio
import json
from functools import cache
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from kibitz.app import advising, drafts, home, mistakes, playing, reviewing  # noqa: F401 (they add the calls)
from kibitz.app.calls import App, answer
from kibitz.app.formats import Json
from kibitz.app.games import adopt_settings
from kibitz.app.guards import Access, Guard
from kibitz.app.searches import BusyError, GoneError
from kibitz.app.storage import ConflictError, MissingError, SaveError
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError
from kibitz.games.core.language import LANGUAGES, language, tr
from kibitz.games.io.editions import only_inside
from kibitz.games.io.files import read_text
from kibitz.puzzles.web import bundle

_STYLES = "app.css table.css editor.css"
_REMEMBERED = 50  # requests
_STATUSES = {ConflictError: 409, MissingError: 404, GoneError: 410, SaveError: 507, BusyError: 503}
_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Kibitz</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<link rel="stylesheet" href="/app.css">
<script defer src="/app.js"></script>
</head>
<body><noscript>{needs}</noscript></body>
</html>
"""


@cache
def _script(lang: str) -> str:
    with language(lang):
        return bundle.linked("app/page/main.js")


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data, default=str), status, media_type="application/json")


def _reply(app: App, name: str, arguments: Json) -> tuple[Json, int]:
    try:
        return answer(app, name, arguments), 200
    except KibitzError as error:
        faults = [one._asdict() for one in error.faults] if isinstance(error, BadFileError) else []
        return {"error": str(error), "faults": faults}, _STATUSES.get(type(error), 400)


def application(app: App, access: Access, usual_lang: str) -> Starlette:
    replies: dict[str, asyncio.Future[tuple[Json, int]]] = {}

    def lang_of(request: Request) -> str:
        """A page keeps its language, though another tab may change the cookie."""
        chosen = request.headers.get("kibitz-lang") or request.cookies.get("kibitz-lang", "")
        return chosen if chosen in LANGUAGES else usual_lang

    def page(request: Request) -> Response:
        with language(lang := lang_of(request)):
            needs = tr("The app needs JavaScript.")
        return HTMLResponse(_PAGE.format(lang=lang, icon=quote(bundle.favicon()), needs=needs))

    def script(request: Request) -> Response:
        return Response(_script(lang_of(request)), media_type="text/javascript")

    def styles(_: Request) -> Response:
        return Response(
            bundle.styles(bundle.joined("kibitz.app.page", _STYLES)), media_type="text/css"
        )

    async def api(request: Request) -> Response:
        try:
            arguments = json.loads(await request.body())
        except (ValueError, RecursionError, ClientDisconnect):
            arguments = None
        if not isinstance(arguments, dict) or "app" in arguments:
            return _json({"error": "a request is one JSON object, with the call's keys"}, 400)
        # A page that has had no answer asks again with the same key, and must not act twice.
        key = request.headers.get("idempotency-key", "")
        if (reply := replies.get(key)) is None:
            work = run_in_threadpool(_reply, app, request.path_params["name"], arguments)
            with language(lang_of(request)):
                reply = asyncio.ensure_future(work)
            if key:
                replies[key] = reply
        for old in list(replies)[:-_REMEMBERED]:
            del replies[old]
        return _json(*await asyncio.shield(reply))

    def download(request: Request) -> Response:
        store = app.stores.get(request.path_params["folder"])
        if store is None:
            return PlainTextResponse("Not Found", 404)
        with language(lang_of(request)), only_inside(app.folder):
            adopt_settings(app.games, request.path_params["name"])
            try:
                text = read_text(path := store.path(request.path_params["name"]))
            except KibitzError as error:
                return PlainTextResponse(str(error), 404)
        saving = f"attachment; filename*=UTF-8''{quote(path.name)}"
        return PlainTextResponse(text, headers={"Content-Disposition": saving})

    routes = [
        Route("/", page),
        Route("/app.js", script),
        Route("/app.css", styles),
        Route("/api/{name:path}", api, methods=["POST"]),
        Route("/files/{folder}/{name}", download),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, access, usual_lang)])
