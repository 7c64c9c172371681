"""Keeping the site's index in step with the workspace, without making a page wait for it."""

import threading
from collections.abc import Callable
from pathlib import Path

from hansard.record.errors import HansardError
from hansard.warehouse.findings import Finding, findings
from hansard.warehouse.index import Index
from hansard.warehouse.index.depth import Depth
from hansard.web.site import first_parliament

_WATCHED = ("catalog.json", "output/index.json", "corrections.toml", "registers/[!.]*")
_SECONDS_WORTH_WAITING = 0.25


class LiveIndex:
    """Made from the last good output. If there is none, or it cannot be read, that is an error."""

    def __init__(
        self,
        workspace: Path,
        say: Callable[[str], None] = lambda _: None,
        progress: Callable[[str, float], None] = lambda stage, done: None,
    ) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._worker = threading.Thread()
        self._seen = self._signature()
        self._notice = ""
        self.home = ""
        self.findings: list[Finding] = []
        self._refresh(Index(workspace, say, progress))
        self.index = Index(workspace, say)

    @property
    def notice(self) -> str:
        """What a reader should know before trusting a number."""
        if self._worker.is_alive():
            return "The workspace has changed and is being read. Until then, these numbers are the earlier ones."
        return self._notice

    def look(self, lost_index: bool = False) -> None:
        """If anything has changed, start to catch up. A small change is over before this returns."""
        with self._lock:
            signature = self._signature()
            if self._worker.is_alive() or (signature == self._seen and not lost_index):
                return
            self._seen = signature
            self._worker = threading.Thread(target=self._refresh_or_explain, daemon=True)
            self._worker.start()
        self._worker.join(_SECONDS_WORTH_WAITING)

    def _signature(self) -> list[tuple[int, ...]]:
        stats = (file.stat() for name in _WATCHED for file in sorted(self._workspace.glob(name)))
        return [(stat.st_ino, stat.st_mtime_ns, stat.st_size) for stat in stats]

    def _refresh(self, index: Index) -> None:
        warehouse = index.update(last_good=True, depth=Depth.WORDS)
        self.home, self.findings = first_parliament(warehouse), findings(warehouse)
        behind = len(warehouse.stale_days)
        self._notice = (
            f"These numbers are behind: {behind:,} loaded day(s) have changed or have not been run. "
            "They will appear here after: hansard run"
            if behind
            else ""
        )

    def _refresh_or_explain(self) -> None:
        self._notice = "These numbers may be behind, since the workspace could not be read."
        try:
            self._refresh(self.index)
        except (HansardError, OSError) as error:
            self._notice += f" {error}"
