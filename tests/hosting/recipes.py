"""The proxies of docs/hosting.md, word for word but for addresses and certificates."""

import re

from tests.server import ROOT
from tests.services import Caddy, Nginx

CERTIFICATES = "/etc/letsencrypt/live/cards.example.org"


def recipe(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]


def nginx_site(proxy: Nginx, ports, certificates=None):
    site = re.sub(
        r"server 127.0.0.1:8000(.*)",
        lambda line: "\n".join(f"server 127.0.0.1:{port}{line[1]}" for port in ports),
        recipe("nginx"),
    )
    site = site.replace("listen 443", f"listen 127.0.0.1:{proxy.port}")
    if certificates:
        return site.replace(CERTIFICATES, str(certificates))
    return re.sub(r"ssl_certificate.*| ssl(?=;)", "", site)


def caddy_site(proxy: Caddy, ports, certificates):
    tls = f"tls {certificates}/fullchain.pem {certificates}/privkey.pem"
    site = recipe("caddyfile").replace("cards.example.org {", f"localhost:{proxy.port} {{\n{tls}")
    return site.replace("127.0.0.1:8000", " ".join(f"127.0.0.1:{port}" for port in ports))
