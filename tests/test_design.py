"""What import-linter, which checks the direction of imports, leaves to check."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"


def imports():
    """Each module's name in parts, with that of something it imports."""
    for file in SOURCE.rglob("*.py"):
        importer = file.relative_to(SOURCE).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((importer, (origin + name.name).split(".")) for name in node.names)


def names(requirements):
    return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements}


def test_a_private_name_stays_in_its_package():
    intrusions = [
        (importer, imported)
        for importer, imported in imports()
        for depth, part in enumerate(imported)
        if re.match(r"_[^_]", part) and list(importer[:depth]) != imported[:depth]
    ]
    assert intrusions == []


def test_the_dependencies_are_those_imported_and_have_lower_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = project["dependencies"] + [
        line for extra in extras.keys() - {"dev", "benchmarks", "meteor"} for line in extras[extra]
    ]
    modules = {imported[0] for _, imported in imports()} - sys.stdlib_module_names - {"gistmap"}
    providers = packages_distributions()
    assert names(providers[module][0] for module in modules) == names(declared)
    assert all(">=" in line for line in declared)
