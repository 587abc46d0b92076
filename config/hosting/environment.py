"""The host's environment variables, each made regular or refused in one line. None is ever echoed whole."""

import os
import re
from email.utils import quote
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from environ import Env

from config.hosting.data_folder import HostError

USUAL_PORTS = {"http": 80, "https": 443}
TLS_PORT, STARTTLS_PORT = 465, 587
MAIL_PORTS = {"smtp": 25, "smtp+tls": STARTTLS_PORT, "smtps": TLS_PORT, "smtp+ssl": TLS_PORT}
PATIENCE_SECONDS = 5
MAIL_PATIENCE_SECONDS = 10


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, default: str, *others: str) -> str:
    value = text(name).lower() or default
    if value != default and value not in others:
        raise HostError(f"{name} must be {' or '.join((default, *others))}, not {value}.")
    return value


def public_url() -> str:
    """Spelt as a browser spells it in the Origin header."""
    if not (given := text("PUBLIC_URL")):
        return ""
    refusal = HostError(
        "PUBLIC_URL must look like https://cards.example.org, with a port if any but no path."
    )
    try:
        url = urlsplit(given.lower().rstrip("/"))
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise refusal from None
    if url.scheme not in USUAL_PORTS or not host or url.path or url.query or url.fragment or url.username:
        raise refusal
    origin = f"{url.scheme}://[{host}]" if ":" in host else f"{url.scheme}://{host}"
    return origin if port in {None, USUAL_PORTS[url.scheme]} else f"{origin}:{port}"


def trusted_proxies(default: str) -> list[IPv4Network | IPv6Network]:
    entries = (text("TRUSTED_PROXIES") or default).replace(",", " ").split()
    try:
        return [ip_network(entry, strict=False) for entry in entries]
    except ValueError as error:
        raise HostError(f"TRUSTED_PROXIES must list addresses or networks, and {error}.") from None


def database(default: Path) -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgresql", "postgres", "sqlite")
    if not url:
        return sqlite(default)
    config: dict[str, Any] = Env.db_url_config(url)
    if url.startswith("sqlite:"):
        return sqlite(Path(config["NAME"]).resolve())
    _require("DATABASE_URL", "psycopg_pool")
    # Left to itself, the pool waits twice as long after each failure, and so is slow to notice a recovery.
    pool = {"min_size": 2, "max_size": 16, "timeout": PATIENCE_SECONDS, "reconnect_timeout": 2}
    timeouts = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 2 * PATIENCE_SECONDS * 1000}
    return config | {"OPTIONS": {"pool": pool, **timeouts, **config.get("OPTIONS", {})}}


def sqlite(path: Path) -> dict[str, Any]:
    options = {
        # NORMAL can lose a committed move in a power cut, and on macOS so can FULL without fullfsync.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # A transaction that reads before it writes would otherwise fail at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
    return {"ENGINE": "config.hosting.sqlite", "NAME": path, "OPTIONS": options, "CONN_MAX_AGE": None}


def redis_url() -> str:
    if url := _url("REDIS_URL", "redis", "rediss", "unix"):
        _require("REDIS_URL", "channels_redis")
    return url


def mailer() -> dict[str, Any]:
    """An entry of Django's MAILERS."""
    url = _url("EMAIL_URL", *Env.EMAIL_SCHEMES) or "dummymail://"
    config: dict[str, Any] = Env.email_url_config(url)
    if (scheme := urlsplit(url).scheme) in MAIL_PORTS:
        options = _smtp_options(scheme, config)
    else:
        options = {"file_path": config["EMAIL_FILE_PATH"]} if scheme == "filemail" else {}
    return {"BACKEND": config["EMAIL_BACKEND"], "OPTIONS": options}


def _smtp_options(scheme: str, config: dict[str, Any]) -> dict[str, Any]:
    if not re.fullmatch(r"[\w:-]+(\.[\w:-]+)*\.?", config["EMAIL_HOST"] or ""):
        raise HostError("EMAIL_URL must name a server, as in smtp+tls://user:password@mail.example.org.")
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        raise HostError("EMAIL_URL cannot have accents in its username or password. Use an app password.")
    port = config["EMAIL_PORT"] or MAIL_PORTS[scheme]
    # Providers name these schemes in every way, but agree on what the two usual ports speak.
    at_once = port == TLS_PORT or (MAIL_PORTS[scheme] == TLS_PORT and port not in {25, STARTTLS_PORT})
    wanted = config.get("EMAIL_USE_TLS") or config.get("EMAIL_USE_SSL")
    starttls = not at_once and bool(wanted or (port == STARTTLS_PORT and config["EMAIL_HOST_PASSWORD"]))
    return {
        "host": config["EMAIL_HOST"],
        "port": port,
        "username": config["EMAIL_HOST_USER"],
        "password": config["EMAIL_HOST_PASSWORD"],
        "use_ssl": at_once,
        "use_tls": starttls,
        "timeout": MAIL_PATIENCE_SECONDS,
    }


def mail_sender(default: str) -> str:
    if not (sender := text("EMAIL_FROM")):
        return default
    found = re.fullmatch(r"(?:(.*)<)?([!#-;=?A-~]+@[\w-]+(?:\.[\w-]+)*)>?", sender)
    if not found:
        raise HostError("EMAIL_FROM must look like cards@example.org, or Our Table <cards@example.org>.")
    name, address = (found[1] or "").strip(' "'), found[2]
    return f'"{quote(name)}" <{address}>' if name else address


def _url(name: str, *schemes: str) -> str:
    if not (url := text(name)):
        return ""
    scheme, separator, rest = url.partition("://")
    if not separator or scheme.lower() not in schemes:
        raise HostError(f"{name} must begin with {' or '.join(f'{each}://' for each in schemes)}.")
    refusal = HostError(
        f"{name} has a bad port, or a password that is not percent-encoded: "
        "write # as %23, / as %2F, ? as %3F, [ as %5B and ] as %5D."
    )
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise refusal from None
    # Such a sign ends the host early, and what came before it would be taken for the host.
    if parts.netloc and ("#" in url or "@" in (parts.path or parts.query)):
        raise refusal
    return f"{scheme.lower()}://{rest}"


def _require(name: str, package: str) -> None:
    if not find_spec(package):
        raise HostError(f"{name} needs the cluster extra. In the checkout, run: pip install '.[cluster]'")
