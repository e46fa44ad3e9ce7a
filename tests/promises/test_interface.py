"""interface.txt lists what was released. A line may be added, and never changed or removed.

To add what is new: python tests/promises/test_interface.py
"""

import dataclasses
import inspect
from pathlib import Path

import typer.main

import gistmap
from gistmap import records
from gistmap.cli import app
from gistmap.grouper import PARAMETERS
from gistmap.jobs.fit import Coverage

RELEASED = Path(__file__).with_name("interface.txt")
RETURNED = [
    records.Concept, records.Relation, records.Evidence, records.Remark, records.Document, Coverage
]  # fmt: skip


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = f", at {place}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
        default = parameter.default
        shown = default.__name__ if inspect.isfunction(default) else repr(default)
        if not parameter.name.startswith("_") and parameter.name != "self":
            optional = "" if default is parameter.empty else f"={shown}"
            yield f"{name}({parameter.name}{optional}){position}"


def members(kind):
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        yield from parameters(kind.__name__, kind)
    for name, member in vars(kind).items():
        if not name.startswith("_") and (inspect.isfunction(member) or type(member) is property):
            yield f"{kind.__name__}.{name}"
            if inspect.isfunction(member):
                yield from parameters(f"{kind.__name__}.{name}", member)


def flags(name, command):
    yield name
    for place, parameter in enumerate(command.params):
        for flag in parameter.opts + parameter.secondary_opts:
            yield f"{name} {flag if flag.startswith('-') else f'<argument {place}>'}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {word}", inner)


def interface():
    for thing in [*(getattr(gistmap, name) for name in gistmap.__all__), *RETURNED]:
        yield thing.__name__
        yield from members(thing) if inspect.isclass(thing) else parameters(thing.__name__, thing)
    for method, names in PARAMETERS.items():
        yield from (f"group(method={method!r}, {name})" for name in ("...", *names))
    yield from flags("gistmap", typer.main.get_command(app))


def test_the_interface_is_as_released():
    released, present = set(RELEASED.read_text("utf-8").splitlines()), set(interface())
    assert released - present == set(), "Programs rely on these."
    assert present - released == set(), "If these are to be kept for good, run this file."


if __name__ == "__main__":
    known = RELEASED.read_text("utf-8").splitlines()
    RELEASED.write_text("\n".join(dict.fromkeys([*known, *interface()])) + "\n", "utf-8")
