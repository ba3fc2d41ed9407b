"""What the site offers of itself: its source, and the manifest that installs it on a phone."""

import io
import zipfile
from functools import cache

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

_SOURCE_FOLDERS = ("astroagent", "evaluation", "chat", "guardrails", "charts")
# By suffix, so that a data folder or a key kept among the code is never given out.
_SOURCE_SUFFIXES = {".py", ".html", ".md", ".txt", ".css", ".js", ".svg", ".toml", ".po"}


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    # The mark keeps to the middle of each icon, so a launcher may crop it to any shape.
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "AstroAgent",
        "description": _("A Vedic astrology companion"),
        "start_url": reverse("front"),
        "display": "standalone",
        "background_color": "#fbf7ee",
        "theme_color": "#2b2763",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required
@require_safe
def source(request: HttpRequest) -> HttpResponse:
    """The AGPL's offer of source: the operator's link, or else the code that is running."""
    if settings.SOURCE_URL:
        return redirect(settings.SOURCE_URL)
    disposition = content_disposition_header(as_attachment=True, filename="astroagent-source.zip")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(_running_source(), content_type="application/zip", headers=headers)


@cache
def _running_source() -> bytes:
    root = settings.PACKAGE.parent
    folders = [root / name for name in _SOURCE_FOLDERS]
    folders += [settings.ASSETS / "templates", settings.ASSETS / "static"]
    files = {path for folder in folders for path in folder.rglob("*")}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(files):
            if path.suffix in _SOURCE_SUFFIXES:
                archive.write(path, path.relative_to(root))
    return packed.getvalue()
