"""Works out what a job's code imports, by reading it, so that the user need not list it."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.engines.hadoop.bundle import libraries_behind
from pipeline.spec import Job


@dataclass
class Needs:
    """`names` are importable here. `neighbours` are modules and packages that lie beside a step's file."""

    names: set[str] = field(default_factory=set)
    neighbours: set[Path] = field(default_factory=set)


def needs_of(job: Job) -> Needs:
    needs = Needs({"pipeline", "msgspec", *job.packages})
    needs.names |= {"lxml"} if job.format == "xml" else set()
    needs.names |= {"hdfs"} if job.hdfs else set()
    scripts = [Path(file).absolute() for file in job.local_files() if file.endswith(".py")]
    folders = list(dict.fromkeys(script.parent for script in scripts))
    sources = (reference.rpartition(":")[0] for reference in job.references())
    waiting = [source for source in sources if not source.endswith(".py")]
    waiting += [module for script in scripts for module in _imported_by(script, "")]
    seen: set[str] = set()
    while waiting:
        module = waiting.pop()
        top, *rest = module.split(".")
        if module in seen or top in sys.stdlib_module_names or not (root := _locate(top, folders, needs)):
            continue
        seen.add(module)
        if libraries_behind(top) or (top == "pipeline" and rest[:1] not in (["examples"], ["components"])):
            continue  # A library declares what it needs, and the framework's needs are above.
        waiting += [module.rpartition(".")[0]] if rest else []
        path = root.joinpath(*rest)
        if (path / "__init__.py").is_file():
            waiting += _imported_by(path / "__init__.py", module)
        elif path.with_suffix(".py").is_file():
            waiting += _imported_by(path.with_suffix(".py"), module.rpartition(".")[0])
    needs.neighbours -= set(scripts)
    return needs


def _locate(top: str, folders: list[Path], needs: Needs) -> Path | None:
    """Note a top-level name as needed, and give its folder or file. An optional import may have none."""
    for path in (folder / name for folder in folders for name in (f"{top}.py", top)):
        beside = path.is_file() if path.suffix else any(path.glob("*.py"))
        if beside and _found_at(top) in (None, path):
            needs.neighbours.add(path)
            return path
    if found := _found_at(top):
        needs.names.add(top)
    return found


def _found_at(top: str) -> Path | None:
    spec = importlib.util.find_spec(top) if top.isidentifier() and top != "__main__" else None
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(place) if place else None


def _imported_by(path: Path, package: str) -> Iterator[str]:
    try:
        nodes: list[ast.AST] = [ast.parse(path.read_bytes())]
    except (SyntaxError, ValueError):
        return  # Not for this Python, so nothing installed here would help it.
    while nodes:
        match node := nodes.pop():
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level) if level <= (package.count(".") + 1 if package else 0):
                base = importlib.util.resolve_name("." * level + (module or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in names))
            case ast.If(ast.Name("TYPE_CHECKING"), _, otherwise):
                nodes += otherwise
            case _:
                nodes += ast.iter_child_nodes(node)
