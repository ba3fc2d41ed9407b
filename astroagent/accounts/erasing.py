"""What would be left behind: a deleted account's unlinked rows and bytes, and old sessions."""

import logging
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from astroagent.accounts.models import User

logger = logging.getLogger(__name__)


@receiver(user_logged_in)
def clear_expired_sessions(**kwargs: Any) -> None:
    """Logging in is what adds a session, so clearing then needs no timer."""
    SessionStore.clear_expired()


@receiver(post_delete, sender=User)
def erase_the_rest(instance: User, **kwargs: Any) -> None:
    # A session names its user only inside its signed data.
    sessions = Session.objects.iterator()
    hers = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(instance.pk)]
    Session.objects.filter(pk__in=hers).delete()
    users = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=users, object_id=str(instance.pk)).update(object_repr="")
    if connection.vendor == "sqlite":
        # The debt is noted in the same transaction, so that a crash cannot lose it.
        _set_owed(_owed() + 1)
        transaction.on_commit(wipe_if_owed)


def wipe_if_owed() -> None:
    """Rebuild a SQLite file and empty its log, both of which keep the bytes of deleted rows."""
    try:
        if connection.vendor != "sqlite" or not (owed := _owed()):
            return
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            is_busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise DatabaseError("another connection is still reading")
        with transaction.atomic():
            if _owed() == owed:
                _set_owed(0)
    except DatabaseError as error:
        logger.error("Deleted rows will be wiped from the disk at the next start: %s", error)


def _owed() -> int:
    """Deletions since the last wipe, counted in the header field that SQLite leaves to us."""
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA user_version").fetchone()[0])


def _set_owed(count: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA user_version = {count:d}")
