"""What all pages share: one view of the index for the whole request, CSV downloads, and errors."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection
from tempfile import TemporaryFile
from typing import Any

from flask import Flask, Response, abort, make_response, render_template, request, send_file
from werkzeug.exceptions import HTTPException

from hansard.record.errors import HansardError, UsageError
from hansard.warehouse.asking.evidence import paragraphs_of
from hansard.warehouse.asking.names import UnclearName
from hansard.warehouse.asking.summaries import finds_questions
from hansard.warehouse.exports.csv_file import write_csv
from hansard.warehouse.index import NoIndex
from hansard.web.address import Address, here
from hansard.web.charts import long_date, short_number
from hansard.web.live_index import LiveIndex

Table = tuple[Sequence[str], Iterable[Sequence[Any]]]


@dataclass
class Page:
    template: str
    values: dict[str, Any]
    downloads: dict[str, Callable[[], Table]] = field(default_factory=dict)  # by the name that ?csv= takes


Route = tuple[str, Callable[..., Page]]


def install(app: Flask, live: LiveIndex, routes: list[Route]) -> None:
    """A route's function takes the index, the address and the rule's own parts."""
    app.extensions["keeper"] = live
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals |= {"here": here, "keeper": live, "paragraphs_of": paragraphs_of}
    app.jinja_env.filters |= {"number": _number, "short": short_number, "day": long_date, "parliament": _name}
    app.jinja_env.tests["web_address"] = lambda source: bool(re.match("https?://", source, re.I))
    for rule, view in routes:
        app.add_url_rule(rule, view.__name__, partial(_answer, live, view))
    app.register_error_handler(HansardError, _explain)
    app.register_error_handler(HTTPException, _explain)


def _answer(live: LiveIndex, view: Callable[..., Page], **parts: str) -> Response:
    def attempt() -> Response:
        with live.index.reading() as index:
            return _respond(index, view, parts)

    live.look()
    try:
        return attempt()
    except NoIndex:
        live.look(lost_index=True)
        return attempt()


def _respond(index: Connection, view: Callable[..., Page], parts: dict[str, str]) -> Response:
    address = Address(index)
    page = view(index, address, **parts)
    if wanted := request.args.get("csv"):
        if wanted not in page.downloads:
            abort(404, "This page has no such table.")
        return _download(f"{address.parliament}-{wanted}.csv", *page.downloads[wanted]())
    measures = ["words", "speeches", *["questions"] * finds_questions(index, address.parliament), "votes"]
    response = make_response(render_template(page.template, address=address, measures=measures, **page.values))
    response.cache_control.no_cache = True
    return response


def _download(name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Response:
    # Whole before it is sent, so that a failure is an error and never a short table.
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    write_csv(columns, rows, file)
    size = file.tell()
    file.seek(0)
    response = send_file(file, "text/csv", as_attachment=True, download_name=name)
    response.content_length = size
    return response


def _explain(error: Exception) -> Response:
    status, message = 503, str(error)
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or ""
    elif isinstance(error, NoIndex):
        message = "The index is being made again. This page will reload by itself."
    elif isinstance(error, UsageError):
        status, message = 400, error.problem if isinstance(error, UnclearName) else message
    candidates = error.candidates if isinstance(error, UnclearName) else []
    response = make_response(render_template("error.html", message=message, candidates=candidates), status)
    if isinstance(error, NoIndex):
        response.headers["Refresh"] = "5"
    return response


def _number(amount: float | None, decimals: int = 0) -> str:
    return "–" if amount is None else f"{amount:,.{decimals}f}"


def _name(parliament: str) -> str:
    return parliament.replace("-", " ").title()
