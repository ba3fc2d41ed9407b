"""Opening a view to visitors who have no account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from astroagent.accounts import limits

View = Callable[..., HttpResponse]


def public(action: str) -> Callable[[View], View]:
    """Needs no login. Each request counts as `action`, for her account or else her address."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if limits.allow(action, request.user.pk or limits.address_of(request)):
                return view(request, **kwargs)
            response = render(request, "429.html", status=429)
            response["Retry-After"] = settings.RATE_LIMITS[action][1]
            return response

        return login_not_required(limited)

    return decorate
