from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from games import alarms, sweep


class Command(BaseCommand):
    help = "Do the timed work that is due, once: deadlines, notices and tidying. `serve` does it all along."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--ignore-downtime",
            action="store_true",
            help="act on deadlines that passed while no server was running",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        now, jobs = timezone.now(), sweep.JOBS
        if alarms.in_outage(now) and not options["ignore_downtime"]:
            jobs = sweep.NOTICES_ONLY
            self.stdout.write(
                "No server is running, so the games' clocks are stopped and only notices are sent. "
                "To act on deadlines all the same, add --ignore-downtime."
            )
        self.stdout.write(f"Pieces of timed work done: {sweep.tick(now, jobs)}")
