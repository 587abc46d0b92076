import os
import socket
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string

from accounts import first_admin
from config import lan, static
from config.server import Server


class Command(BaseCommand):
    help = "Prepare the database and static files, then run Kitchen Table until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network play")

    def handle(self, *args: Any, **options: Any) -> None:
        hosts = lan.home_addresses() if options["lan"] else ["127.0.0.1"]
        if not hosts:
            raise CommandError("This machine is not on a home network, so --lan has no address to offer.")
        settings.ALLOWED_HOSTS += hosts
        # First, so that starting twice by mistake changes nothing under the running server.
        listener = listen("" if options["lan"] else "127.0.0.1", options["port"])
        url = settings.PUBLIC_URL or f"http://{hosts[0]}:{listener.getsockname()[1]}"

        self.migrate()
        static.collect_if_changed()
        admin_link = first_admin.new_link()
        connection.close()
        application = import_string(settings.ASGI_APPLICATION)
        Server(application, listener, lambda: self.announce(url, admin_link, qr=options["lan"])).run()

    def migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.stdout.write("Preparing the database...")
            call_command("migrate", interactive=False, verbosity=0)

    def announce(self, url: str, admin_link: str | None, *, qr: bool) -> None:
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
        if admin_link:
            self.stdout.write(f"There is no admin yet. To become one, open {url}{admin_link}")
        if qr:
            segno.make_qr(url).terminal(compact=True)
        self.stdout.write(self.style.SUCCESS(f"Kitchen Table is ready at {url}/ (Ctrl-C stops it)"))
        self.stdout.flush()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        return socket.create_server((host, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise CommandError(f"Cannot use port {port}: {reason}. Pick another with PORT or --port.") from error
