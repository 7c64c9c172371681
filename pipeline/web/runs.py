"""A job from the form, in a process of its own, so that it sees the code as it is now and cannot harm the server.

The process reads one line that describes the job, writes its news as lines, and stops when its stdin closes.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from datetime import timedelta
from typing import Any, Literal

import msgspec

from pipeline.engines import Progress
from pipeline.engines.hadoop import Cluster
from pipeline.errors import PipelineError
from pipeline.outputs import first_rows, output_at
from pipeline.processes import kill_sessions
from pipeline.request import make_request, parse_settings
from pipeline.submit import submit
from pipeline.web.wording import for_the_form

ROWS_SHOWN = 20


class News(msgspec.Struct, frozen=True):
    state: Literal["running", "done", "failed", "stopped"] = "running"
    message: str = "starting"
    fraction: float = 0
    counters: dict[str, int] = {}
    rows: list[list[str]] = []


class Run:
    def __init__(self, form: dict[str, str], cluster: Cluster | None) -> None:
        self.form = form
        self.news = News()
        # In its own session, so that a Ctrl-C meant for the server reaches it once, through `stop`.
        command, pipe = [sys.executable, "-P", "-c", f"from {__name__} import main; main()"], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self._process.stdin
        self._process.stdin.write(msgspec.json.encode((form, cluster)) + b"\n")
        self._process.stdin.flush()
        self._started = time.monotonic()
        self._follower = threading.Thread(target=self._follow)
        self._follower.start()

    def progress(self) -> dict[str, Any]:
        news, seconds = self.news, int(time.monotonic() - self._started)
        doing = f"{news.message}, {int(news.fraction * 100)}%" if news.fraction else news.message
        return {"state": news.state, "doing": doing, "fraction": news.fraction, "elapsed": str(timedelta(0, seconds))}

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._follower.join()

    def _follow(self) -> None:
        with self._process as process:
            assert process.stdout
            for line in process.stdout:
                self.news = msgspec.json.decode(line, type=News)
        if self.news.state == "running":
            self.news = News("failed", f"The job's process ended with status {process.returncode}. See the terminal.")


def main() -> None:
    form, cluster = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[dict[str, str], Cluster | None])
    with os.fdopen(os.dup(1), "wb") as server:
        os.dup2(2, 1)

        def tell(news: News) -> None:
            server.write(msgspec.json.encode(news) + b"\n")
            server.flush()

        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Thread(target=_interrupt_when_closed, args=(os.dup(0),), daemon=True).start()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            last = _run(form, cluster, lambda stage, done: tell(News("running", stage, done)))
        except (PipelineError, OSError) as error:
            last = News("failed", for_the_form(str(error)).encode(errors="backslashreplace").decode())
        except KeyboardInterrupt:
            last = News("stopped", "Stopped before it finished.")
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        kill_sessions([os.getpid()])  # A step's file may have started something as it was imported.
        tell(last)


def _interrupt_when_closed(descriptor: int) -> None:
    os.read(descriptor, 1)
    os.kill(os.getpid(), signal.SIGINT)


def _run(form: dict[str, str], settings: Cluster | None, progress: Progress) -> News:
    options: dict[str, Any] = {name: value.strip() for name, value in form.items()}
    for name in ("input", "files", "settings", "packages"):
        options[name] = [line.strip() for line in options.get(name, "").splitlines() if line.strip()]
    options["settings"] = parse_settings(options["settings"])
    job_file, address, overwrite = (options.pop(name, "") for name in ("job_file", "hdfs", "overwrite"))
    options.pop("ticket", None)
    cluster = msgspec.structs.replace(settings or Cluster(address=address), address=address) if address else None
    request = make_request(job_file, options)
    result = submit(request, cluster, bool(overwrite), progress)
    rows = first_rows(output_at(request.output, cluster), ROWS_SHOWN)
    return News("done", f"Wrote {request.output}.", 1, result.counters, rows)
