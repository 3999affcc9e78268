"""Starting the server: the socket, its address, and the engine's warm-up."""

import errno
import ipaddress
import os
import secrets
import socket
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, tr
from kibitz.games.io.causes import system_cause
from kibitz.solver.core.budget import all_cores, check_whole
from kibitz.solver.core.folders import data_folder

if TYPE_CHECKING:
    from kibitz.solver.jit.background import Compiler

USUAL_PORT = 8417
_SWITCH_SECONDS = 0.001  # a tap waits this long for a search's Python code, at each system call
_WARM_UP_DELAY = 1.0  # the first page comes first


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    host: str | None
    token: str | None
    address: str


def app_folder(chosen: Path | None) -> Path:
    """Trained weights go into the same folder."""
    folder = as_path(chosen or data_folder()).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise KibitzError(
            tr("{path}: cannot be written: {cause}", path=folder, cause=system_cause(error))
        ) from None
    os.environ["KIBITZ_DATA"] = str(folder)
    return folder


def listen(host: str | None, port: int | None) -> Listener:
    """With no port, the usual one, or a free one if that is taken."""
    name = "127.0.0.1" if host is None else host.strip("[] ") or "0.0.0.0"
    number = USUAL_PORT if port is None else check_whole("--port", port, 0, 65535)
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    try:
        bound = socket.create_server((name, number), family=family)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            raise KibitzError(
                tr(
                    "cannot listen on {host}, port {port}: {cause}",
                    host=name,
                    port=number,
                    cause=system_cause(error),
                )
            ) from None
        if port is not None:
            raise KibitzError(
                tr("port {port} is in use; --port 0 takes a free one", port=port)
            ) from None
        return listen(host, 0)
    # Accepted sockets inherit this. Without it, each answer's body would wait 40 ms for an ACK.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    at, number = bound.getsockname()[:2]
    shown = _network_address(family) if ipaddress.ip_address(at).is_unspecified else name
    token = None if host is None else secrets.token_urlsafe(16)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{number}/"
    return Listener(bound, name, token, address + (f"?token={token}" if token else ""))


def _network_address(family: socket.AddressFamily) -> str:
    """This computer's address that a phone is most likely to reach."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(entry.address)
        for card, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and card in states and states[card].isup
    ]
    usable = [one for one in found if not one.is_loopback and not one.is_link_local]
    # Home routers hand out the first range; containers take the second.
    usable.sort(key=lambda one: (not str(one).startswith("192.168."), str(one).startswith("172.")))
    return str(usable[0]) if usable else "localhost"


def serve(listener: Listener, folder: Path) -> None:
    """Until Ctrl-C."""
    import uvicorn

    from kibitz.app.calls import App
    from kibitz.app.guards import Access
    from kibitz.app.routes import application

    app = App(folder, listener.address if listener.token else None)
    served = application(app, Access(listener.token, listener.host), current_language())
    config = uvicorn.Config(
        served,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    from kibitz.app.first_uses import PARTS

    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        app.compiler.start(PARTS, all_cores(), background=True)
        warming = threading.Timer(_WARM_UP_DELAY, _warm_up, [app.compiler])
        warming.daemon = True
        warming.start()
        uvicorn.Server(config).run([listener.socket])
    finally:
        app.compiler.stop()


def _warm_up(compiler: "Compiler") -> None:
    """Load the kernels for the table from the cache, so that the first advice need not."""
    from kibitz.app.first_uses import PARTS

    for name in ("touria", "rajas", "touria-solo"):
        compiler.wait_for(name)
        if name not in compiler.failures:
            with suppress(KibitzError):  # the search that needs them will say what is wrong
                PARTS[name].use()
