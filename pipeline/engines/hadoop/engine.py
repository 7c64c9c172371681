"""Runs a job from start to end: ship it, submit it, and put its output in place."""

import os
import posixpath
import shutil
import sys
import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from pipeline.engines import Progress, Result
from pipeline.engines.hadoop import streaming
from pipeline.engines.hadoop.client import Client, Tell
from pipeline.engines.hadoop.failures import explain_failure
from pipeline.engines.hadoop.imports import needs_of
from pipeline.engines.hadoop.installation import find_installation
from pipeline.engines.hadoop.settings import SCHEME, Cluster
from pipeline.engines.hadoop.shelf import Shelf, Shelved
from pipeline.engines.hadoop.shipping import Inputs, Shipment, find_inputs
from pipeline.engines.hadoop.streaming import task_bytes
from pipeline.engines.hadoop.webhdfs import Hdfs
from pipeline.errors import InvalidJob, PipelineError, disk_trouble
from pipeline.fit import check
from pipeline.formats import require_elements
from pipeline.spec import Job


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class HadoopEngine:
    """An input or output that starts `hdfs://` is on the cluster; any other is local.

    `tell` hears the tracking address, and of tasks that are being tried again.
    """

    def __init__(self, cluster: Cluster, tell: Tell = _to_stderr) -> None:
        self.cluster = cluster
        self.hdfs = Hdfs(cluster.address, cluster.user)
        self._tell = tell

    def shelf(self, folder: str, listing: Path) -> Shelf:
        """A place for input that many jobs will read."""
        return Shelf(self.hdfs, folder, listing, task_bytes(self.cluster))

    def run(self, job: Job, inputs: Sequence[str] | Shelved, output: str, progress: Progress | None = None) -> Result:
        progress = progress or (lambda stage, done: None)
        hdfs, cluster, remote = self.hdfs, self.cluster, output.startswith(SCHEME)
        if hdfs.status(output) if remote else os.path.lexists(output):
            raise InvalidJob(f"{output} already exists. Choose another output folder, or remove this one.")
        check(job)
        found = inputs if isinstance(inputs, Shelved) else find_inputs(hdfs, inputs)
        folder, name = hdfs.resolve(cluster.folder), f"run-{uuid.uuid4().hex}"
        client = Client(find_installation(), hdfs.user, progress, self._tell)
        with TemporaryDirectory(prefix="pipeline-") as scratch, ExitStack() as tidy:
            shipment = Shipment(hdfs, folder, f"{folder}/{name}", Path(scratch), progress)
            unfinished = f"{shipment.run}/output"
            hdfs.make_folder(shipment.run, permission="700")
            tidy.callback(hdfs.discard, shipment.run)
            hdfs.make_folder(shipment.packs)
            hdfs.make_folder(shipment.reports)
            if remote:
                # Beside its final place, so that a lack of permission shows now and the last step is a rename.
                aside = posixpath.join(posixpath.dirname(hdfs.resolve(output)), f".{name}")
                hdfs.make_folder(aside)
                tidy.callback(hdfs.discard, aside)
                unfinished = f"{aside}/output"
            if not self._submit(job, client, shipment, found, unfinished):
                beside = Path(posixpath.basename(hdfs.resolve(output)) if remote else output).absolute()
                raise explain_failure(client, hdfs, shipment.reports, job, beside)
            if not hdfs.status(f"{unfinished}/_SUCCESS"):
                raise PipelineError("The job ended, but did not mark its output as whole. Run it again.")
            counters = client.counters()
            require_elements(job, counters, found.local if isinstance(found, Inputs) else [])
            if remote:
                hdfs.rename(unfinished, output)
            else:
                self._fetch(unfinished, Path(output).absolute(), progress)
        return Result(counters)

    def _submit(self, job: Job, client: Client, shipment: Shipment, inputs: Inputs | Shelved, output: str) -> bool:
        if job.hdfs == self.cluster.address:
            job = structs.replace(job, hdfs=self.hdfs.address)  # Workers know no aliases.
        if isinstance(inputs, Shelved):
            shelved, paths = inputs, [pack.path for pack in inputs.packs]
        else:
            shelved, paths = None, [shipment.packs, *shipment.send_inputs(job, inputs, task_bytes(self.cluster))]
        needs = needs_of(job)
        archives = shipment.send_code(needs, self.cluster.archive)
        uri = self.hdfs.uri_for_hadoop(shipment.run)
        layout = streaming.Layout(job, uri, paths, inputs.size, streaming.key_end_for(job), shelved)
        archives |= shipment.send_job(needs, layout)
        configuration = shipment.scratch / "job-site.xml"
        streaming.write_properties(streaming.properties(layout, self.cluster, archives), configuration)
        return client.run(configuration, streaming.arguments(layout, self.cluster, output))

    def _fetch(self, folder: str, target: Path, progress: Progress) -> None:
        parts = self.hdfs.files(folder)
        total, before = sum(part.size for part in parts), 0
        aside = target.with_name(f".pipeline-{uuid.uuid4().hex[:8]}")
        try:
            aside.mkdir(parents=True)
            for part in parts:
                with (aside / part.name).open("wb") as file:
                    self.hdfs.download(part.path, file, lambda done: progress("fetch", (before + done) / total))  # noqa: B023
                before += part.size
            (aside / "_SUCCESS").touch()
            aside.rename(target)
        except OSError as error:
            raise disk_trouble(error, str(target.parent)) from error
        finally:
            shutil.rmtree(aside, ignore_errors=True)
