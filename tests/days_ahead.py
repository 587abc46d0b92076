"""`python -m tests.days_ahead DAYS COMMAND...` is `manage.py COMMAND...` with the clock moved on."""

import sys
from datetime import timedelta

import time_machine

from config.cli import main

if __name__ == "__main__":
    with time_machine.travel(timedelta(days=float(sys.argv.pop(1)))):
        main()
