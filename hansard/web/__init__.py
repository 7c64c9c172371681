"""A read-only site over the warehouse. It fetches nothing from elsewhere, and as served it runs no script."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Collection
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from waitress.server import create_server

from hansard.record.errors import HansardError
from hansard.web import serving
from hansard.web.live_index import LiveIndex

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(live: LiveIndex, host: str = LOOPBACK, other_names: Collection[str] = ()) -> Flask:
    """`host` is where the site listens, and `other_names` are any more that it is reached by."""
    app = Flask(__name__)
    shared = not is_loopback(host)
    names = {name.lower() for name in (host, *other_names, *([socket.gethostname()] if shared else []))}

    # Another site can point a name of its own at this machine, and so have a browser read these pages for it.
    @app.before_request
    def refuse_other_names() -> None:
        name = _host_name(request.host)
        if not (name in names or is_loopback(name) or (shared and _address(name))):
            abort(Response("This site does not answer to that name. See --allow-host.\n", 403, mimetype="text/plain"))

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    serving.install(app, live)
    return app


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def serve(live: LiveIndex, host: str, port: int, other_names: Collection[str], announce: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(live, host, other_names)
    try:
        server: Any = create_server(app, host=host, port=port, max_request_body_size=1024)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise HansardError(f"Port {port} of {host} cannot be used: {cause}. Choose another --port or --host.") from None
    port = server.effective_listen[0][1] if hasattr(server, "effective_listen") else server.effective_port
    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
    server.run()
