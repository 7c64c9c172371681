"""From the address a user gives to a client of the `hdfs` library, and from that client's errors to plain words."""

import configparser
import logging
import os
import re
from urllib.parse import urlsplit

import requests
from hdfs import Client, Config, HdfsError, InsecureClient

from pipeline.errors import InvalidJob, PipelineError

SECONDS_TO_CONNECT = 10
SECONDS_TO_ANSWER = 60
EXAMPLE = "http://namenode:9870"

# The library logs whole responses, which can hold a token.
logging.getLogger("hdfs").addHandler(logging.NullHandler())


class HdfsFailure(PipelineError):
    """HDFS could not be reached, or refused."""


def connect(address: str, user: str | None) -> Client:
    """Make a client for a WebHDFS address, several joined by `;`, or an alias. Nothing is sent yet."""
    address = address.strip()
    if ":" not in address:
        return _from_alias(address, user)
    urls = ";".join(_checked(url.strip()) for url in address.split(";") if url.strip())
    user = user or os.environ.get("HADOOP_USER_NAME")
    return InsecureClient(urls, user=user, timeout=(SECONDS_TO_CONNECT, SECONDS_TO_ANSWER))


def user_of(client: Client) -> str | None:
    """The name that the client gives, where a name is all the cluster asks for."""
    name: str | None = client._session.params.get("user.name")
    return name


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


def _from_alias(alias: str, user: str | None) -> Client:
    path = os.environ.get("HDFSCLI_CONFIG", Config.default_path)
    try:
        config = Config(path)
        section = next((name for name in (f"{alias}.alias", f"{alias}_alias") if config.has_section(name)), None)
        if section is None:
            raise InvalidJob(f"{alias!r} is neither an address, such as {EXAMPLE}, nor an alias in {path}.")
        options = config[section]
        options.setdefault("timeout", f"{SECONDS_TO_CONNECT},{SECONDS_TO_ANSWER}")
        kind = options.get("client", "InsecureClient")
        if kind == "InsecureClient" and (user := user or options.get("user") or os.environ.get("HADOOP_USER_NAME")):
            options["user"] = user
        if kind == "KerberosClient":
            __import__("hdfs.ext.kerberos")
        return config.get_client(alias)
    except ImportError:
        raise HdfsFailure(
            f"The alias {alias} uses Kerberos. Install its client: pip install 'hdfs[kerberos]'"
        ) from None
    except (HdfsError, configparser.Error, ValueError):
        # Their messages quote the alias's options, a token among them.
        raise HdfsFailure(f"The alias {alias} in {path} cannot be read. Check its url, client and options.") from None


def explain(error: Exception, client: Client, action: str) -> HdfsFailure:
    """Say why `action` failed and what to do. No Java trace or query string is passed on."""
    namenodes = " or ".join(_host(url) for url in client.urls)
    if isinstance(error, HdfsError):
        cause = _refusal(error, namenodes)
    elif isinstance(error, requests.exceptions.SSLError):
        cause = f"the certificate of {namenodes} is not trusted. Name its authority's file in REQUESTS_CA_BUNDLE"
    elif isinstance(error, requests.ConnectionError | requests.Timeout) and error.request:
        host = _host(str(error.request.url))
        if host in map(_host, client.urls):
            cause = f"the namenode at {namenodes} does not answer. Check the address, and that HDFS is running"
        else:
            cause = (
                f"the datanode at {host}, which the namenode named, cannot be reached or broke off. "
                "Try again; if it lasts, make that name reachable from here, or use an HttpFS gateway"
            )
    elif isinstance(error, requests.JSONDecodeError | KeyError):
        cause = _not_webhdfs(namenodes)
    else:
        cause = "the transfer broke off. Run the command again"
    return HdfsFailure(f"Cannot {action}: {cause}.")


def _refusal(error: HdfsError, namenodes: str) -> str:
    if isinstance(error.message, bytes):
        return _not_webhdfs(namenodes)
    reason = re.sub(r"\?\S+", "", str(error.message).partition("\n")[0]).strip().rstrip(".")
    if reason.startswith("Authentication failure") or error.exception in ("InvalidToken", "SecurityException"):
        return f"{namenodes} does not accept these credentials. For Kerberos, run kinit and use a ~/.hdfscli.cfg alias"
    if reason.endswith("must both be directories"):
        return "it is a folder. Name a file"
    match error.exception:
        case "AccessControlException":
            return f"{reason}. Choose a folder that you may use (--hdfs-folder), or another user (--hdfs-user)"
        case "FileNotFoundException":
            return "it does not exist"
        case "SafeModeException":
            return "the namenode is in safe mode. Try again when it has started"
        case "StandbyException":
            return f"{namenodes} is on standby. Give every namenode's address, joined by ;"
    return reason


def _not_webhdfs(namenodes: str) -> str:
    return f"{namenodes} does not answer as WebHDFS. Give the namenode's web address, such as {EXAMPLE}"


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]
