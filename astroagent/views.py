"""The pages that need no account."""

import datetime as dt
import io
import zipfile
from functools import cache

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from charts.jyotish.birth import Birth
from charts.person import Person

_EXAMPLE = Person(
    Birth(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, dt.timedelta(hours=5.5), "Mumbai")
)
_SOURCE_FOLDERS = ("astroagent", "evaluation", "chat", "guardrails", "charts")
# By suffix, so that a data folder or a key kept among the code is never given out.
_SOURCE_SUFFIXES = {".py", ".html", ".md", ".txt", ".css", ".js", ".svg", ".toml", ".po"}


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("chat:new")
    return render(request, "front.html", {"example": _EXAMPLE})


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
