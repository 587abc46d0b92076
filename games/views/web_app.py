"""What a browser needs in order to install the site as an app."""

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)
FELT = "#14573f"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"games/art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    app = {
        "name": "Kitchen Table",
        "description": _("Card games for families"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker reaches only the pages beneath its own address."""
    release = getattr(staticfiles_storage, "manifest_hash", "")
    return render(request, "games/service_worker.js", {"release": release}, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, because the device keeps it and shows it to whoever comes next."""
    return HttpResponse(render_to_string("games/offline.html"))
