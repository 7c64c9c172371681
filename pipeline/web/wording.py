"""The advice in an error, which names the command's options, as it applies to the form's fields."""

import re
from collections.abc import Callable

_REQUIRED = {"--input": "“Input”", "--output": "“Output folder”", "--mapper": "“Mapper”"}
_NUMBERS = {"keys": "“Parts in a key”", "reducers": "“Number of reducers”"}
# Whole phrases of ours, so that an option in a user's own command or traceback is left as it is.
REWORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"The job needs (--.*), as an option or from a job file": lambda found: (
        "Fill in " + " and ".join(_REQUIRED[name] for name in found[1].split(" and ")) + ", or name a “Job file”"
    ),
    r"or replace it with --overwrite": "or tick “Replace an earlier job's output”",
    r"Give that cluster's address with --hdfs": "Give its address under “Cluster”",
    r"Set --format (\w+)\.": r"Set “Format” to \1.",
    r"(, or use|\. Use) --format (text|binary)\b": r"\1 the “Format” \2",
    r"or choose another --format": "or choose another “Format”",
    r"to map: --format xml --node NAME": "to map: set “Format” to xml, and fill in “XML element”",
    r"Name another with --node": "Name another under “XML element”",
    r"Set --keys (\d+)": r"Set “Parts in a key” to \1",
    r"(Add it|executable file) with --file\b": r"\1 under “Files to ship”",
    r"Name it in the job's packages": "Name it under “Packages to ship”",
    r"^(keys|reducers)(?= cannot be)": lambda found: _NUMBERS[found[1]],
    r"^The options are wrong: .* at `(keys|reducers)`": lambda found: f"{_NUMBERS[found[1]]} takes a whole number",
}
NO_FIELD = re.compile(r"--(hdfs-folder|hdfs-user|queue|task-memory|worker-python|archive)\b|-D mapreduce")


def for_the_form(message: str) -> str:
    for phrase, wording in REWORDINGS.items():
        message = re.sub(phrase, wording, message)
    if NO_FIELD.search(message):
        message += "\nThe form has no field for a cluster's settings: give them to `hansard submit --web`."
    return message
