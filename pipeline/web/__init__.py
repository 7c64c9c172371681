"""A form for submitting jobs. It runs code, so it answers only this machine, with the token, from its own pages."""

import secrets
import threading
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, redirect, render_template, request, url_for
from waitress.server import create_server
from werkzeug.wrappers import Response as AnyResponse

from pipeline.engines.hadoop import Cluster
from pipeline.errors import PipelineError
from pipeline.web.runs import Run

LOOPBACK = "127.0.0.1"
LARGEST_FORM = 1 << 20
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(token: str, runs: list[Run], defaults: dict[str, str], cluster: Cluster | None) -> Flask:
    """`defaults` fill the first form. `cluster` has the settings, but for its address, of any cluster that is named."""
    app = Flask(__name__)
    app.jinja_env.globals["new_ticket"] = secrets.token_hex
    starting = threading.Lock()

    @app.before_request
    def refuse_strangers() -> None:
        if request.host.partition(":")[0] not in (LOOPBACK, "localhost"):
            abort(403, "This form answers only to the address that it printed.")
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "This form takes no requests from other sites.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the whole address that was printed, with its token.")

    # In every link, and not in a cookie, which a browser would show to every other port of this machine.
    @app.url_defaults
    def add_token(endpoint: str, values: dict[str, Any]) -> None:
        values["token"] = token

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    def find(number: int) -> Run:
        return runs[number - 1] if 0 < number <= len(runs) else abort(404, "There is no such job.")

    @app.get("/")
    def form() -> str:
        return render_template("page.html", form=defaults, runs=runs)

    @app.post("/")
    def start() -> AnyResponse:
        fields = request.form.to_dict()
        with starting:
            # Each showing of the form has its own ticket, so the same ticket and fields are a second click.
            run = next((run for run in runs if run.form == fields and "ticket" in fields), None)
            if run is None:
                runs.append(run := Run(fields, cluster))
        return redirect(url_for("show", number=runs.index(run) + 1), 303)

    @app.get("/jobs/<int:number>")
    def show(number: int) -> str:
        run = find(number)
        return render_template("page.html", form=run.form, news=run.news, run=run, number=number, runs=runs)

    @app.get("/jobs/<int:number>/progress")
    def progress(number: int) -> dict[str, Any]:
        return find(number).progress()

    @app.post("/jobs/<int:number>/stop")
    def stop(number: int) -> AnyResponse:
        find(number).stop()
        return redirect(url_for("show", number=number), 303)

    return app


def serve(port: int, defaults: dict[str, str], cluster: Cluster | None, announce: Callable[[str], None]) -> int:
    """Serve the form until interrupted, stop any job still running, and return how many were submitted."""
    token = secrets.token_urlsafe(32)
    runs: list[Run] = []
    app = create_app(token, runs, defaults, cluster)
    try:
        server: Any = create_server(app, host=LOOPBACK, port=port, max_request_body_size=LARGEST_FORM)
    except OSError as error:
        raise PipelineError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
    try:
        announce(f"http://{LOOPBACK}:{server.effective_port}/?token={token}")
        server.run()
    finally:
        for run in runs:
            run.stop()
    return len(runs)
