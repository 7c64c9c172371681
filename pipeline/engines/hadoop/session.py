"""The HTTP session under the `hdfs` library, which alone sees which server a fault came from."""

import threading
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qs, urlsplit

import requests

GATEWAY_FAULTS = (502, 503, 504)


class DatanodeDown(requests.RequestException):
    """Not a ConnectionError, on which the library would turn to the standby namenode and report that one's refusal."""


class Unavailable(requests.ConnectionError):
    """A gateway, or a namenode that is starting, asks us to come back later."""


class Session(requests.Session):
    def __init__(self, address: str) -> None:
        super().__init__()
        self.namenodes = [host_of(url) for url in address.split(";") if url]
        self.has_worked = False
        self._turn = threading.RLock()  # Kerberos keeps one handshake for each host, so threads take turns.
        self.file_system: str | None = None
        """HDFS's own name for itself, a host and port or a name service, once a namenode has sent us to a datanode."""

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        host = host_of(str(request.url))
        if named := parse_qs(urlsplit(str(request.url)).query).get("namenoderpcaddress"):
            self.file_system = named[0]
        try:
            with self._turn if host in self.namenodes else nullcontext():
                response = super().send(request, **options)
            if response.status_code in GATEWAY_FAULTS:
                response.close()
                raise Unavailable(f"{host} answers {response.status_code} {response.reason}")
        except (requests.ConnectionError, requests.Timeout) as error:
            if host in self.namenodes or isinstance(error, requests.exceptions.SSLError):
                raise
            raise DatanodeDown(host) from error
        self.has_worked |= response.ok
        return response


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2].lower()
