"""What chat does when a session, an account or a share ends."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import m2m_changed, post_delete, post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from astroagent.accounts.models import User
from charts.models import Profile
from chat.delivery import unsharing
from chat.delivery.announcing import recheck_sessions
from chat.providers.models import DailyUse


@receiver(user_logged_out)
def close_this_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        async_to_sync(recheck_sessions)(user.pk, request.session.session_key or "")


@receiver([post_delete, post_save], sender=User)
def recheck_every_session(instance: User, **kwargs: Any) -> None:
    """A save may have changed the password or deactivated the account."""
    if not kwargs.get("created") and not kwargs.get("update_fields"):
        user_id = instance.pk
        transaction.on_commit(lambda: async_to_sync(recheck_sessions)(user_id))


@receiver(post_delete, sender=User)
def forget_usage(instance: User, **kwargs: Any) -> None:
    DailyUse.objects.filter(account=instance.pk).delete()


@receiver(m2m_changed, sender=Profile.shared_with.through)
def end_shares(
    instance: Profile | User, action: str, pk_set: set[int] | None, **kwargs: Any
) -> None:
    if action not in ("pre_remove", "pre_clear"):
        return
    some = {} if pk_set is None else {"pk__in": pk_set}
    if isinstance(instance, Profile):
        for reader in instance.shared_with.filter(**some):
            unsharing.withdraw(reader, [instance.pk])
    else:
        profiles = instance.shared_profiles.filter(**some)
        unsharing.withdraw(instance, set(profiles.values_list("pk", flat=True)))


@receiver(pre_delete, sender=Profile)
def end_every_share(instance: Profile, **kwargs: Any) -> None:
    instance.shared_with.clear()
