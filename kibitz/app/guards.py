"""Who may talk to the app: only its own page, and from another device only with the token."""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.games.core.language import language, tr

MAX_BODY = 2_000_000  # a file of the largest size fits, in Base64
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_TOKEN_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """With no token the app is for this computer alone."""

    token: str | None = None
    host: str | None = None  # the name that it was told to listen on

    def allows_host(self, header: str) -> bool:
        """Any other name may belong to a site that points it at this computer (DNS rebinding)."""
        try:
            address = urlsplit(f"//{header}")
            name, _ = address.hostname, address.port  # a port that is no number raises
            if name is None or address.netloc != header or "@" in header:
                return False
            if name in _LOOPBACK or self.token is None:
                return name in _LOOPBACK
            return name == (self.host or "").lower() or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def is_token(self, given: str | None) -> bool:
        offered = (given or "").encode(errors="replace")
        return self.token is not None and secrets.compare_digest(offered, self.token.encode())


class Guard:
    """Middleware that refuses all other requests, and sets the page's security headers."""

    def __init__(self, app: ASGIApp, access: Access, lang: str) -> None:
        self._app, self._access, self._lang = app, access, lang

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        # Cookies are shared by all ports of a host.
        cookie = f"kibitz-token-{(scope.get('server') or ('', 0))[1]}"
        arrives = self._access.is_token(request.query_params.get("token"))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if arrives:
                    rules = f"Path=/; Max-Age={_TOKEN_SECONDS}; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{cookie}={self._access.token}; {rules}")
            await send(message)

        with language(self._lang):
            known = arrives or self._access.is_token(request.cookies.get(cookie))
            refusal = self._refusal(request, known)
        await (_response(request, *refusal) if refusal else self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request, has_token: bool) -> tuple[int, str] | None:
        headers = request.headers
        if not self._access.allows_host(host := headers.get("host", "")):
            return 403, tr("Open the app at the address that it printed.")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, tr("Only the app's own page may use it.")
        if self._access.token and not has_token:
            return 403, tr("Scan the app's QR code, or open its whole address with the token.")
        if request.method in ("GET", "HEAD"):
            return None
        # Another site cannot send this type without asking first, and nothing here says yes.
        if headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            return 415, "a request must be JSON"
        if "transfer-encoding" in headers:
            return 411, "a request must give its length"
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return 413, tr("That is more than the limit of {most:,} bytes.", most=MAX_BODY)
        return None


def _response(request: Request, status: int, text: str) -> Response:
    if request.method == "POST":
        return JSONResponse({"error": text}, status)
    return PlainTextResponse(text, status)
