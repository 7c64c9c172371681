"""What a WebHDFS error means: whether it may pass, and how to say it in plain words."""

import re

import requests
from hdfs import HdfsError

from pipeline.engines.hadoop.connection import EXAMPLE, HdfsFailure
from pipeline.engines.hadoop.session import DatanodeDown, Session, Unavailable

FAULTS = (HdfsError, requests.RequestException, KeyError)  # KeyError: JSON, but not WebHDFS's.
PASSING_REFUSALS = ("RetriableException", "StandbyException", "SafeModeException")
NO_ANSWER = (requests.ConnectionError, requests.Timeout)


def may_pass(error: Exception) -> bool:
    if isinstance(error, HdfsError):
        return error.exception in PASSING_REFUSALS
    return isinstance(error, (*NO_ANSWER, DatanodeDown, requests.exceptions.ChunkedEncodingError))


def is_outage(error: Exception, session: Session) -> bool:
    """Whether it looks like a failover or a restart, which is worth waiting for, rather than a wrong address."""
    if isinstance(error, HdfsError):
        standby = error.exception == "StandbyException" and len(session.namenodes) > 1
        return standby or error.exception == "RetriableException"
    return session.has_worked and isinstance(error, NO_ANSWER)


def explain(error: Exception, session: Session, action: str) -> HdfsFailure:
    """Say why `action` failed and what to do. No Java trace or query string is passed on."""
    namenodes = " or ".join(session.namenodes)
    standby = isinstance(error, HdfsError) and error.exception == "StandbyException"
    if isinstance(error, requests.exceptions.SSLError):
        cause = f"the certificate of {namenodes} is not trusted. Name its authority's file in REQUESTS_CA_BUNDLE"
    elif isinstance(error, DatanodeDown):
        cause = (
            f"the datanode at {error}, which the namenode named, cannot be reached or broke off. "
            "Try again; if it lasts, make that name reachable from here, or use an HttpFS gateway"
        )
    elif isinstance(error, Unavailable):
        cause = f"{error}. The gateway, or HDFS behind it, is down or busy. Try again later"
    elif len(session.namenodes) > 1 and (standby or (isinstance(error, NO_ANSWER) and error.request)):
        cause = f"no namenode is active at {namenodes}: each is down or on standby. Check that HDFS is running"
    elif isinstance(error, NO_ANSWER) and error.request:
        cause = f"the namenode at {namenodes} does not answer. Check the address, and that HDFS is running"
    elif isinstance(error, HdfsError):
        cause = _refusal(error, namenodes)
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
