"""What a load balancer asks of a worker."""

from collections.abc import Callable

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from astroagent.accounts.models import User
from astroagent.warming import warming


@login_not_required
@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


@login_not_required
@never_cache
async def ready(request: HttpRequest) -> JsonResponse:
    warm = warming()
    parts = {
        "database": await _answers(User.objects.exists),
        "rails": warm.done() and warm.result(),
        "cache": await _answers(lambda: cache.get("ready")),
    }
    # Readings go on without Redis, so losing it must not take every worker out of service.
    is_ready = parts["database"] and parts["rails"]
    return JsonResponse({"ready": is_ready, **parts}, status=200 if is_ready else 503)


@sync_to_async
def _answers(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except Exception:
        return False
    return True
