"""What a load balancer asks of a worker."""

import secrets
from collections.abc import Callable

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_not_required
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from astroagent.warming import warming
from charts.batch import MAX_QUESTION


@login_not_required
@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


@login_not_required
@never_cache
async def ready(request: HttpRequest) -> JsonResponse:
    stores, caches = await _answers(_store_something), await _answers(lambda: cache.get("ready"))
    return readiness(database=stores, cache=caches)


def readiness(*, database: bool, cache: bool | None) -> JsonResponse:
    warm = warming()
    parts = {"database": database, "rails": warm.done() and warm.result(), "cache": cache}
    # Readings go on without Redis, so losing it must not take every worker out of service.
    is_ready = parts["database"] and parts["rails"]
    return JsonResponse({"ready": is_ready, **parts}, status=200 if is_ready else 503)


def _store_something() -> None:
    """A full or read-only database still answers reads, and may have room for a small row."""
    Session.objects.create(
        session_key=secrets.token_hex(20),
        session_data=secrets.token_urlsafe(4 * MAX_QUESTION),
        expire_date=timezone.now(),
    ).delete()


@sync_to_async
def _answers(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except Exception:
        return False
    return True
