import os
from importlib.util import find_spec

import pytest

from tests import services


def need(*programs):
    """Skip the test where these are missing, except in CI."""
    missing = [program for program in programs if not services.find(program)]
    if "postgres" in programs and not find_spec("channels_redis"):
        missing.append("the cluster extra")
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs {' and '.join(missing)}.")


@pytest.fixture(scope="session")
def postgresql():
    need("postgres")
    with services.PostgreSQL(durable=False) as running:
        yield running
