"""`hansard submit`: any MapReduce job, on either engine."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from hansard.cli import cluster_options as hadoop
from hansard.cli.progress import progress, say

if TYPE_CHECKING:
    from pipeline.engines.hadoop import Cluster


def submit(
    job_file: Annotated[str | None, typer.Argument(metavar="JOB.toml", help="Options are laid over it.")] = None,
    inputs: Annotated[list[str] | None, Option("--input", metavar="PATH", help="A file or folder. Repeatable.")] = None,
    output: Annotated[str | None, Option(metavar="FOLDER", help="A new folder for the result.")] = None,
    mapper: Annotated[str | None, Option(metavar="STEP", help="file.py:name, module:name or exec:COMMAND.")] = None,
    combiner: Annotated[str | None, Option(metavar="STEP", help="Optional. It may run never or many times.")] = None,
    reducer: Annotated[str | None, Option(metavar="STEP", help="Optional.")] = None,
    kind: Annotated[str | None, Option("--format", metavar="text|xml|binary|pairs", help="Default: text.")] = None,
    node: Annotated[str | None, Option(metavar="NAME", help="The XML element to map.")] = None,
    keys: Annotated[int | None, Option(metavar="N", help="The number of parts in a key. Default: 1.")] = None,
    reducers: Annotated[int | None, Option(metavar="N", help="Default: 1. With 0 the output is not sorted.")] = None,
    files: Annotated[list[str] | None, Option("--file", metavar="PATH", help="Ship it to tasks. Repeatable.")] = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="For context.settings.")] = None,
    packages: Annotated[list[str] | None, Option("--package", metavar="NAME", help="Ship it to the cluster.")] = None,
    debug: Annotated[bool, Option("--debug", help="Keep a failed task, and say how to replay it.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an earlier job's output folder.")] = False,
    web: Annotated[bool, Option("--web", help="Serve a form with these options, to this machine only.")] = False,
    port: Annotated[int, Option(min=0, max=65535, help="For --web. With 0, any free port.")] = 0,
    hdfs: hadoop.HdfsOption = None,
    folder: hadoop.FolderOption = None,
    user: hadoop.UserOption = None,
    queue: hadoop.QueueOption = None,
    memory: hadoop.MemoryOption = None,
    python: hadoop.PythonOption = None,
    archive: hadoop.ArchiveOption = None,
    properties: hadoop.PropertiesOption = None,
) -> None:
    """Run your own MapReduce job, from options, a job file or a form."""
    options: dict[str, Any] = {"map": mapper, "combine": combiner, "reduce": reducer, "input": inputs, "output": output}
    options |= {"format": kind, "node": node, "keys": keys, "reducers": reducers, "debug": debug or None}
    options |= {"files": files, "settings": settings, "packages": packages}
    cluster_at = partial(
        hadoop.cluster_from,
        folder=folder,
        user=user,
        queue=queue,
        memory=memory,
        python=python,
        archive=archive,
        properties=properties,
    )
    if web:
        address = None if (hdfs or "").lower() == hadoop.NO_CLUSTER else hdfs
        options |= {"job_file": job_file, "overwrite": overwrite or None, "hdfs": address}
        _serve(port, options, cluster_at("named in the form"))
    else:
        _run(job_file, options, cluster_at(hdfs), overwrite)


def _run(job_file: str | None, options: dict[str, Any], cluster: "Cluster | None", overwrite: bool) -> None:
    from pipeline.outputs import first_rows, output_at
    from pipeline.request import make_request, parse_settings
    from pipeline.submit import submit

    request = make_request(job_file, options | {"settings": parse_settings(options["settings"] or ())})
    with progress() as advance:
        result = submit(request, cluster, overwrite, advance)
    for name, total in result.counters.items():
        say(f"{name}: {total:,}")
    empty = not first_rows(output_at(request.output, cluster), 1)
    say(f"Wrote {request.output}, but it is empty: no step yielded a pair." if empty else f"Wrote {request.output}.")


def _serve(port: int, options: dict[str, Any], cluster: "Cluster | None") -> None:
    from pipeline.web import serve

    given = {name: value for name, value in options.items() if value is not None}
    form = {name: "\n".join(value) if isinstance(value, list) else str(value) for name, value in given.items()}

    def announce(address: str) -> None:
        typer.echo(address)
        say("Open that address. Whoever has it can run code as you. Ctrl-C stops the server.")

    say(f"Stopped. Jobs submitted: {serve(port, form, cluster, announce)}.")
