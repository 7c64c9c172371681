"""What a user asks for, in a job file, on the command line or in the form, and the job that it comes to."""

import shlex
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from pipeline.engines.hadoop import SCHEME
from pipeline.errors import InvalidJob
from pipeline.formats.text import read_lines
from pipeline.spec import ROLES, Format, Job, Program, Step, relocate

PROGRAM = "exec:"


class Request(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The fields of a job file."""

    name: str = ""
    input: tuple[str, ...] = ()
    output: str = ""
    map: Step | None = None
    combine: Step | None = None
    reduce: Step | None = None
    format: Format = "text"
    node: str | None = None
    keys: int = 1
    reducers: int | None = None
    files: tuple[str, ...] = ()
    settings: dict[str, Any] = {}
    packages: tuple[str, ...] = ()
    debug: bool = False

    def job(self, hdfs: str | None = None) -> Job:
        if self.map is None or not self.input or not self.output:
            given = {"--input": self.input, "--output": self.output, "--mapper": self.map is not None}
            missing = " and ".join(option for option, value in given.items() if not value)
            raise InvalidJob(f"The job needs {missing}, as an option or from a job file.")
        for path in (*self.input, self.output):
            if path.startswith(SCHEME) and not hdfs:
                raise InvalidJob(f"{path} is on a cluster. Give that cluster's address with --hdfs.")
        return Job(
            name=self.name or (Path(self.map).name if isinstance(self.map, str) else "job"),
            mapper=self.map,
            combiner=self.combine,
            reducer=self.reduce,
            format=self.format,
            node=self.node,
            keys=self.keys,
            # One by default, as on Hadoop, so that the output is the same files on every machine.
            reducers=1 if self.reducers is None else self.reducers,
            files=self.files,
            settings=self.settings,
            packages=self.packages,
            hdfs=hdfs,
            debug=self.debug,
        )


def make_request(job_file: str | None, options: dict[str, Any]) -> Request:
    """The job file, if any, with the options that were given laid over it. Files and settings add to the file's."""
    filed = _read_job_file(Path(job_file).expanduser()) if job_file else Request()
    given = {name: value for name, value in options.items() if value not in (None, "", [], ())}
    asked = _moved(_convert(given, "The options are wrong"), Path())
    changes = {name: getattr(asked, name) for name in given}
    changes["settings"] = filed.settings | asked.settings
    changes["files"] = filed.files + asked.files
    changes["packages"] = filed.packages + asked.packages
    return msgspec.structs.replace(filed, **changes)


def parse_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """Read NAME=VALUE, where a value is JSON if it can be, and otherwise text."""
    settings = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not name or not equals:
            raise InvalidJob(f"The setting {assignment!r} should be written NAME=VALUE.")
        try:
            settings[name] = msgspec.json.decode(value)
        except msgspec.DecodeError:
            settings[name] = value
    return settings


def _read_job_file(path: Path) -> Request:
    if not path.is_file():
        raise InvalidJob(f"There is no job file {path}. Check its path.")
    try:
        fields = msgspec.to_builtins(tomllib.loads("\n".join([*read_lines(path), ""])))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InvalidJob(f"{path} cannot be read as TOML: {error}.") from None
    return _moved(_convert({"name": path.stem} | fields, f"{path} is not a job file as it stands"), path.parent)


def _convert(fields: dict[str, Any], complaint: str) -> Request:
    fields = {name: _spelled_out(name, value) for name, value in fields.items()}
    if unknown := sorted(set(fields) - set(Request.__struct_fields__)):
        raise InvalidJob(f"{complaint}: it has {unknown[0]}. The fields are: {', '.join(Request.__struct_fields__)}.")
    try:
        return msgspec.convert(fields, Request, strict=False)
    except msgspec.ValidationError as error:
        formats = " The formats are text, xml, binary and pairs." if "$.format" in str(error) else ""
        raise InvalidJob(f"{complaint}: {str(error).replace('$.', '')}.{formats}") from None


def _spelled_out(name: str, value: Any) -> Any:
    if name in ("input", "files", "packages") and isinstance(value, str):
        return [value]
    if name in ROLES and isinstance(value, dict) and "use" in value:
        return [value]
    if name in ROLES and isinstance(value, str) and value.startswith(PROGRAM):
        try:
            return Program(tuple(shlex.split(value.removeprefix(PROGRAM))))
        except ValueError as error:
            raise InvalidJob(f"The command in {value!r} cannot be split into words: {error}.") from None
    return value.lower() if name == "format" and isinstance(value, str) else value


def _moved(request: Request, folder: Path) -> Request:
    """The request with its paths, and the modules that it names, looked for in this folder."""

    def move(path: str) -> str:
        return path if not path or path.startswith(SCHEME) else str(folder / Path(path).expanduser())

    if str(folder.absolute()) not in sys.path:
        sys.path.append(str(folder.absolute()))
    return msgspec.structs.replace(
        request,
        input=tuple(map(move, request.input)),
        output=move(request.output),
        files=tuple(map(move, request.files)),
        **{stage: relocate(getattr(request, stage), move) for stage in ROLES},
    )
