"""`python -m tests.bench NAME` runs the module of that name here, and exits 1 if it misses a target.

A benchmark has `run(arguments)`, which yields Figures. It is imported once Django is set up on an empty,
throwaway data folder, which `kit.site.serving` then serves.
"""

import argparse
import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from tests.bench.kit.figures import report
from tests.server import HOST_VARIABLES


def main():
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = [module.name for module in modules if not module.ispkg and not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("name", choices=names)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="the benchmark's own; try --help")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="kitchentable-bench-") as folder:
        for name in HOST_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(DATA_DIR=f"{folder}/data", DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        return report(import_module(f"tests.bench.{chosen.name}").run(chosen.arguments))


sys.exit(0 if main() else 1)
