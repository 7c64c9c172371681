"""Answering a request: one view of the index for the whole of it, CSV downloads, and errors that keep their form."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from tempfile import TemporaryFile
from typing import Any

from flask import Flask, Response, abort, make_response, request, send_file, url_for
from werkzeug.exceptions import HTTPException

from hansard.record.errors import HansardError, UsageError
from hansard.warehouse.asking.names import UnclearName
from hansard.warehouse.exports.csv_file import write_csv
from hansard.warehouse.index import NoIndex
from hansard.warehouse.index.depth import Depth
from hansard.web.address import Address
from hansard.web.live_index import LiveIndex
from hansard.web.pages import PAGES
from hansard.web.rendering import Moved, Page, Table, templates
from hansard.web.site import Site


def install(app: Flask, live: LiveIndex) -> None:
    for name, (rule, _) in PAGES.items():
        app.add_url_rule(rule, name, partial(_answer, live, name))
    app.register_error_handler(HansardError, partial(_explain, live))
    app.register_error_handler(HTTPException, partial(_explain, live))


def _site(live: LiveIndex) -> Site:
    return Site(_link, live.home, notice=live.notice, findings=live.findings)


def _link(page: str, values: Mapping[str, Any]) -> str:
    return url_for(page, **values)


def _asked() -> dict[str, str]:
    return request.args.to_dict() | (request.view_args or {})


def _answer(live: LiveIndex, name: str, **_: str) -> Response:
    def attempt() -> Response:
        with live.index.reading(Depth.WORDS) as index:
            return _respond(index, Address(index, _site(live), name, _asked()))

    live.look()
    try:
        return attempt()
    except NoIndex:
        live.look(lost_index=True)
        return attempt()


def _respond(index: Connection, address: Address) -> Response:
    try:
        page = PAGES[address.page][1](index, address)
    except Moved as moved:
        return make_response("", 302, {"Location": address.link(moved.page, **moved.values)})
    if (wanted := request.args.get("csv")) and page.status == 200:
        if wanted not in page.downloads:
            abort(404, "This page has no such table.")
        return _download(address.file_name(wanted), page.downloads[wanted]())
    response = make_response(page.render(address), page.status)
    response.mimetype = "application/atom+xml" if page.is_feed else "text/html"
    response.cache_control.no_cache = True
    return response


def _download(name: str, table: Table) -> Response:
    # Whole before it is sent, so that a failure is an error and never a short table.
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    write_csv(*table, file)
    size = file.tell()
    file.seek(0)
    response = send_file(file, "text/csv", as_attachment=True, download_name=name)
    response.content_length = size
    return response


def _explain(live: LiveIndex, error: Exception) -> Response:
    status, message = 503, str(error)
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or ""
    elif isinstance(error, NoIndex):
        message = "The index is being made again. This page will reload by itself."
    elif isinstance(error, UsageError):
        status, message = 400, error.problem if isinstance(error, UnclearName) else message
    values = {"message": message, "candidates": error.candidates if isinstance(error, UnclearName) else []}
    with suppress(HansardError, HTTPException), live.index.reading() as index:
        address = Address(index, _site(live), request.endpoint or "overview", _asked(), filtered=False)
        return make_response(Page("error.html", values | {"status": status}).render(address), status)
    response = make_response(templates().get_template("unavailable.html").render(values, link=_link), status)
    if isinstance(error, NoIndex):
        response.headers["Refresh"] = "5"
    return response
