import errno
import os
import socket
from argparse import ArgumentParser
from functools import partial
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils.module_loading import import_string

from config.hosting import environment, lan, startup
from config.hosting.server import Server
from games.models import Site


class Command(BaseCommand):
    help = "Prepare the database and static files, then run Kitchen Table until stopped."
    requires_system_checks = ()  # They would open the database before we know that it is sound.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port", type=int, default=environment.text("PORT") or 8000, help="default: 8000"
        )
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let other devices on this network play")
        where.add_argument(
            "--host", type=ip_address, default="127.0.0.1", help="the IPv4 or IPv6 address to listen on"
        )
        parser.add_argument("--new-key", action="store_true", help="accept a changed or lost secret key")

    def handle(self, *args: Any, **options: Any) -> None:
        hosts = lan.home_addresses() if options["lan"] else [in_a_url(options["host"])]
        if not hosts:
            raise CommandError("This machine is not on a home network, so --lan has no address to offer.")
        settings.ALLOWED_HOSTS += hosts
        listener = listen("" if options["lan"] else str(options["host"]), options["port"])
        port = listener.getsockname()[1]
        url = settings.PUBLIC_URL or f"http://{hosts[0]}:{port}"
        if not settings.PUBLIC_URL:
            # A policy cannot name an IPv6 address.
            sockets = {f"ws://{host}:{port}" for host in settings.ALLOWED_HOSTS if ":" not in host}
            settings.SECURE_CSP["connect-src"] += sorted(sockets)
        with listener:
            startup.prepare(new_key=options["new_key"])
            self.check()
            Site.objects.update_or_create(pk=1, defaults={"address": url})
            announce = partial(self.announce, url, startup.greeting(url), qr=options["lan"])
            Server(import_string(settings.ASGI_APPLICATION), listener, announce).run()
            connection.close()

    def announce(self, url: str, greeting: str, *, qr: bool) -> None:
        self.stdout.write(greeting)
        if qr:
            segno.make_qr(url).terminal(compact=True)
        self.stdout.write(self.style.SUCCESS(f"Kitchen Table is ready at {url}/ (Ctrl-C stops it)"))
        self.stdout.flush()


def in_a_url(address: IPv4Address | IPv6Address) -> str:
    if address.is_unspecified:
        return "localhost"
    return f"[{address}]" if isinstance(address, IPv6Address) else str(address)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=both
        )
    except OSError as error:
        if error.errno in {errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT}:
            raise CommandError(f"This machine has no address {host}. Pick another with --host.") from error
        reason = os.strerror(error.errno or 0).lower()
        raise CommandError(f"Cannot use port {port}: {reason}. Pick another with PORT or --port.") from error
