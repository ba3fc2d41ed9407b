"""Rate limits, counted in the cache so that they hold across workers."""

import hashlib
import ipaddress
import logging
import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

logger = logging.getLogger(__name__)


def address_of(request: HttpRequest) -> str:
    """Whom to count a request against. Under IPv6 one subscriber has a whole /64 to pick from."""
    given: str = request.META.get("REMOTE_ADDR") or ""
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def allow(action: str, who: object) -> bool:
    """Count one use of an action in `settings.RATE_LIMITS`, and say if it is within the limit."""
    most, window = settings.RATE_LIMITS[action]
    digest = hashlib.sha256(str(who).encode(errors="replace")).hexdigest()[:24]
    key = f"limit:{action}:{digest}:{int(time.time() // window)}"
    try:
        cache.add(key, 0, window)
        return cache.incr(key) <= most
    except Exception:
        # A cache that is away must not lock everybody out.
        logger.warning("The %s limit could not be counted", action)
        return True
