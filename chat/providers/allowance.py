"""Daily allowances on the server's keys. They are in the database, so a restart forgets none."""

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from astroagent.accounts.models import User
from chat.providers.models import DailyUse

SITE = 0


def _limits(user_id: int) -> dict[int, int]:
    return {SITE: settings.SITE_DAILY_TURNS, user_id: settings.USER_DAILY_TURNS}


def turns_left(user_id: int) -> int:
    limits = _limits(user_id)
    today = DailyUse.objects.filter(day=timezone.now().date(), account__in=limits)
    used = dict(today.values_list("account", "turns"))
    return max(0, min(most - used.get(account, 0) for account, most in limits.items()))


@transaction.atomic
def take_turn(user_id: int) -> bool:
    """Count a turn against both allowances, or against neither if one is spent."""
    # A reply can be under way as its account is deleted.
    if not User.objects.filter(pk=user_id).exists():
        return False
    day = timezone.now().date()
    for account, most in _limits(user_id).items():
        use, created = DailyUse.objects.get_or_create(day=day, account=account)
        if created and account == SITE:
            DailyUse.objects.filter(day__lt=day).delete()
        if not DailyUse.objects.filter(pk=use.pk, turns__lt=most).update(turns=F("turns") + 1):
            transaction.set_rollback(True)
            return False
    return True
