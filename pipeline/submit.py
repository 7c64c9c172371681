"""Running a request on the engine that it calls for, and replacing its output folder only when asked."""

import os
import re

from pipeline.engines import Engine, Progress, Result
from pipeline.engines.hadoop import SCHEME, Cluster
from pipeline.errors import InvalidJob
from pipeline.fit import check
from pipeline.formats import find_inputs
from pipeline.outputs import output_at
from pipeline.request import Request

JOB_OUTPUT = re.compile(r"\.?(part-[\w-]+|_SUCCESS)(\.crc)?|\.DS_Store")


def submit(
    request: Request, cluster: Cluster | None = None, overwrite: bool = False, progress: Progress | None = None
) -> Result:
    job = request.job(cluster.address if cluster else None)
    check(job)
    output, engine = output_at(request.output, cluster), _engine(cluster)
    for source in request.input:
        if output.holds(source):
            raise InvalidJob(f"{request.output} is also the job's input. Choose another output folder.")
        if output.is_read_by(source):
            raise InvalidJob(
                f"{request.output} lies in the input {source}, so a later run would count it as input. "
                "Choose an output folder outside it, or give it a name that starts with _, which folders skip."
            )
    if (names := output.names()) is None:
        return engine.run(job, request.input, request.output, progress)
    if not all(map(JOB_OUTPUT.fullmatch, names)):
        raise InvalidJob(f"{request.output} exists, and is not just a job's output. Choose a new folder.")
    if not overwrite:
        raise InvalidJob(f"{request.output} already exists. Choose a new folder, or replace it with --overwrite.")
    if not any(_size_of(source, cluster) for source in request.input):
        raise InvalidJob(f"The input is empty, so {request.output} is left as it is. Check the input's path.")
    # The old output stays until the new one is whole.
    mark = os.urandom(4).hex()
    new, old = output.beside(f"new-{mark}"), output.beside(f"old-{mark}")
    result = engine.run(job, request.input, new.path, progress)
    output.move_to(old)
    try:
        new.move_to(output)
    except BaseException:
        old.move_to(output)
        raise
    old.remove()
    return result


def _size_of(source: str, cluster: Cluster | None) -> int:
    if not cluster or not source.startswith(SCHEME):
        return sum(path.stat().st_size for path in find_inputs([source]))
    from pipeline.engines.hadoop.webhdfs import Hdfs

    return sum(entry.size for entry in Hdfs(cluster.address, cluster.user).files(source))


def _engine(cluster: Cluster | None) -> Engine:
    if cluster:
        from pipeline.engines.hadoop import HadoopEngine

        return HadoopEngine(cluster)
    from pipeline.engines.embedded import EmbeddedEngine

    return EmbeddedEngine()
