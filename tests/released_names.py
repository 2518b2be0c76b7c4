"""Describes all that a program can rely on: each name in an `__all__`, and each command's arguments.

At a release, save the description beside this file:  python tests/released_names.py > tests/released-X.json
"""

import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil

import typer

import picodesk
from picodesk.cli._app import build


def _parameters(function):
    """Such as "review", "route=" or "*seconds=": a star for keyword only, and = for a default."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in found
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and not p.name.startswith("_")
    ]


def _members(kind):
    if issubclass(kind, enum.Enum):
        yield from ((member.name, []) for member in kind)
    if dataclasses.is_dataclass(kind):
        yield from ((field.name, []) for field in dataclasses.fields(kind))
    for base in reversed(kind.__mro__):
        for name in vars(base) if base.__module__.startswith("picodesk") else ():
            if not name.startswith("_"):
                member = getattr(kind, name, None)
                yield name, _parameters(member) if inspect.isroutine(member) else []


def _packages(package):
    yield package
    for found in pkgutil.iter_modules(package.__path__):
        if found.ispkg and not found.name.startswith("_"):
            yield from _packages(importlib.import_module(f"{package.__name__}.{found.name}"))


def python_names():
    names = {}
    for package in _packages(picodesk):
        for name in getattr(package, "__all__", ()):
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            is_class = inspect.isclass(thing)
            is_called = inspect.isroutine(thing) or (is_class and not issubclass(thing, enum.Enum))
            names[path] = _parameters(thing) if is_called else []
            names |= {f"{path}.{member}": found for member, found in _members(thing)} if is_class else {}
    return names


def commands(command=None, path="picodesk"):
    command = command or typer.main.get_command(build())
    found = {path: [flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"]}
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def _lines(described):
    return ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in sorted(described.items()))


if __name__ == "__main__":
    print(f'{{"python": {{\n{_lines(python_names())}\n}}, "commands": {{\n{_lines(commands())}\n}}}}')
