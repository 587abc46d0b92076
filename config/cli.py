"""The `kitchentable` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from config import outages
from config.data import HostError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        execute_from_command_line()
    except HostError as error:
        sys.exit(str(error))
    except outages.ERRORS as error:
        sys.exit(outages.describe(error))
