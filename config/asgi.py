"""The whole product as one ASGI application: pages, sockets, static files and timed work."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.hosting import body_limit, cookies, disconnects, lifespan, proxies, sockets, static, threads  # noqa: E402
from games.routing import websocket_urlpatterns  # noqa: E402


def build() -> Any:
    pages = body_limit.limited(static.before(threads.ThreadPool(disconnects.FinishViews(django_application))))
    routes = URLRouter([*websocket_urlpatterns, re_path("", sockets.not_found)])  # type: ignore[arg-type]
    site = ProtocolTypeRouter({"http": pages, "websocket": sockets.guarded(routes)})
    return proxies.BehindProxy(cookies.accepting_usual_names(site))


application = lifespan.Lifespan(build)
