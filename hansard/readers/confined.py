"""Converting a document in a process of its own, since no library can say beforehand how far one will expand."""

import faulthandler
import gc
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from hansard.readers import limits
from hansard.record.errors import Refused

_REFUSED = 3  # the exit status which says that what was written is a cause, and no page


def confined(convert: Callable[[bytes], str], content: bytes) -> str:
    """`convert(content)`, refused if it crashes or takes too much. Only Linux can hold a process to such limits."""
    if sys.platform != "linux":
        return convert(content)
    seconds = limits.CONVERSION_SECONDS + limits.CONVERSION_SECONDS_PER_MIB * len(content) // limits.MIB
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.close(reading)
        _convert_and_exit(convert, content, seconds, writing)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            written = pipe.read()
    finally:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status not in (0, _REFUSED):
        raise Refused(
            f"it is damaged, or reading it passed the limit of {limits.CONVERSION_BYTES // limits.MIB} MiB of memory "
            f"or {seconds} seconds. Save it again, as one file a sitting"
        )
    text = written.decode(errors="surrogatepass")
    if status == _REFUSED:
        raise Refused(text)
    return text


def _convert_and_exit(convert: Callable[[bytes], str], content: bytes, seconds: int, pipe: int) -> NoReturn:
    status = 1
    try:
        gc.freeze()  # what the parent has dropped is the parent's to finalise
        faulthandler.disable()
        threading.Thread(target=_exit_when_unread, args=(pipe,), daemon=True).start()
        _limit(seconds)
        try:
            text, outcome = convert(content), 0
        except Refused as refusal:
            text, outcome = str(refusal), _REFUSED
        with os.fdopen(pipe, "wb", closefd=False) as stream:
            stream.write(text.encode(errors="surrogatepass"))
        status = outcome
    finally:
        os._exit(status)  # whatever happens, this copy of the program must not carry on


def _exit_when_unread(pipe: int) -> None:
    """The parent has been killed or interrupted."""
    watch = select.poll()
    watch.register(pipe, select.POLLERR)
    watch.poll()
    os._exit(1)


def _limit(seconds: int) -> None:
    import resource

    signal.signal(signal.SIGXCPU, signal.SIG_DFL)
    held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    wanted = {resource.RLIMIT_AS: held + limits.CONVERSION_BYTES, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for kind, most in wanted.items():
        soft, hard = resource.getrlimit(kind)
        resource.setrlimit(kind, (most if soft == resource.RLIM_INFINITY else min(most, soft), hard))
