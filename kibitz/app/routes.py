"""The server's addresses: the page, its script and styles, the calls, and files to download."""

import json
from functools import cache
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from kibitz.app import advising, drafts, home, playing, reviewing  # noqa: F401 (they add the calls)
from kibitz.app.calls import App, answer
from kibitz.app.guards import Access, Guard
from kibitz.app.searches import BusyError
from kibitz.app.storage import ConflictError, MissingError, SaveError
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import LANGUAGES, language, tr
from kibitz.games.io.files import read_text
from kibitz.puzzles.web import bundle

_SCRIPTS = (
    "server screen scenes pictures home new_game advice game game_menu review answer"
    " forms editor touria_position rajas_position position touria_edition prize_form"
    " rajas_edition edition main"
)
_STYLES = "app table editor"
_STATUSES = {ConflictError: 409, MissingError: 404, SaveError: 507, BusyError: 503}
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


def _joined(names: str, ending: str) -> str:
    return bundle.joined("kibitz.app.page", " ".join(f"{name}.{ending}" for name in names.split()))


@cache
def _script(lang: str) -> str:
    with language(lang):
        return bundle.script(_joined(_SCRIPTS, "js"))


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data, default=str), status, media_type="application/json")


def application(app: App, access: Access, usual_lang: str) -> Starlette:
    def lang_of(request: Request) -> str:
        chosen = request.cookies.get("kibitz-lang", "")
        return chosen if chosen in LANGUAGES else usual_lang

    def page(request: Request) -> Response:
        with language(lang := lang_of(request)):
            needs = tr("The app needs JavaScript.")
        return HTMLResponse(_PAGE.format(lang=lang, icon=quote(bundle.favicon()), needs=needs))

    def script(request: Request) -> Response:
        return Response(_script(lang_of(request)), media_type="text/javascript")

    def styles(_: Request) -> Response:
        return Response(bundle.styles(_joined(_STYLES, "css")), media_type="text/css")

    async def api(request: Request) -> Response:
        try:
            arguments = json.loads(await request.body())
        except (ValueError, RecursionError, ClientDisconnect):
            arguments = None
        if not isinstance(arguments, dict) or "app" in arguments:
            return _json({"error": "a request is one JSON object, with the call's keys"}, 400)
        name = request.path_params["name"]
        with language(lang_of(request)):
            try:
                return _json(await run_in_threadpool(answer, app, name, arguments))
            except KibitzError as error:
                return _json({"error": str(error)}, _STATUSES.get(type(error), 400))

    def download(request: Request) -> Response:
        store = app.stores.get(request.path_params["folder"])
        if store is None:
            return PlainTextResponse("Not Found", 404)
        with language(lang_of(request)):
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
