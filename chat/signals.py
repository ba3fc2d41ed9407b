"""Logging out, or losing the account, closes its sockets."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from astroagent.accounts.models import User
from chat.announcing import recheck_sessions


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
