"""From the address a user gives to a client of the `hdfs` library."""

import configparser
import getpass
import importlib
import logging
import os
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from hdfs import Client, Config, HdfsError

from pipeline.engines.hadoop.session import Session
from pipeline.errors import InvalidJob, PipelineError

SECONDS_TO_CONNECT = 10
SECONDS_TO_ANSWER = 60
EXAMPLE = "http://namenode:9870"
INSTALL_KERBEROS = "Install its client: pip install 'hdfs[kerberos]'"

# The library logs whole responses, which can hold a token.
logging.getLogger("hdfs").addHandler(logging.NullHandler())


class HdfsFailure(PipelineError):
    """HDFS could not be reached, or refused."""


class Connection(NamedTuple):
    client: Client
    session: Session
    user: str | None
    """The name that the client gives, where a name is all the cluster asks for."""


def connect(address: str, user: str | None) -> Connection:
    """Make a client for a WebHDFS address, several joined by `;`, or an alias. Nothing is sent yet."""
    address = address.strip()
    if ":" in address:
        return _connect({"url": ";".join(_checked(url.strip()) for url in address.split(";") if url.strip())}, user)
    try:
        return _connect(_options_of(address), user)
    except ImportError:
        raise HdfsFailure(f"The alias {address} uses Kerberos. {INSTALL_KERBEROS}") from None
    except (HdfsError, configparser.Error, ValueError, KeyError):
        # Their messages quote the alias's options, a token among them.
        path = os.environ.get("HDFSCLI_CONFIG", Config.default_path)
        raise HdfsFailure(f"The alias {address} in {path} cannot be read. Check its url, client and options.") from None


def _connect(options: dict[str, Any], user: str | None) -> Connection:
    kind, session = options.pop("client", "InsecureClient"), Session(options["url"])
    if kind == "KerberosClient":
        importlib.import_module("hdfs.ext.kerberos")
    if kind == "InsecureClient":
        options["user"] = user or options.get("user") or os.environ.get("HADOOP_USER_NAME") or getpass.getuser()
    options = {"timeout": (SECONDS_TO_CONNECT, SECONDS_TO_ANSWER), **options, "session": session}
    return Connection(Client.from_options(options, kind), session, options.get("user"))


def _checked(url: str) -> str:
    if "@" in url or "?" in url:
        raise InvalidJob("The cluster's address cannot hold a password or token. Put it in a ~/.hdfscli.cfg alias.")
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise InvalidJob(f"{url} is not a WebHDFS address. Give the namenode's web address, such as {EXAMPLE}.")
    return parts.geturl().rstrip("/").removesuffix("/webhdfs/v1")


def _options_of(alias: str) -> dict[str, Any]:
    path = os.environ.get("HDFSCLI_CONFIG", Config.default_path)
    try:
        config = Config(path)
    except SystemExit as ending:  # How the library answers an `autoload` that fails, with no word of why.
        if isinstance(missing := ending.__context__, ImportError) and "kerberos" in str(missing):
            raise HdfsFailure(f"{path} loads Kerberos. {INSTALL_KERBEROS}") from None
        raise HdfsFailure(f"An autoload entry in {path} cannot be loaded: {ending.__context__}.") from None
    section = next((name for name in (f"{alias}.alias", f"{alias}_alias") if config.has_section(name)), None)
    if section is None:
        raise InvalidJob(f"{alias!r} is neither an address, such as {EXAMPLE}, nor an alias in {path}.")
    options: dict[str, Any] = dict(config[section])
    if "timeout" in options:
        seconds = [float(part) for part in options["timeout"].split(",")]
        options["timeout"] = (seconds[0], seconds[-1])
    return options
