import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from config import sockets  # noqa: E402
from config.proxies import BehindProxy  # noqa: E402
from games.routing import websocket_urlpatterns  # noqa: E402

routes = URLRouter([*websocket_urlpatterns, re_path("", sockets.not_found)])  # type: ignore[arg-type]
application = BehindProxy(ProtocolTypeRouter({"http": pages, "websocket": sockets.guarded(routes)}))
