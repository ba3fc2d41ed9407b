"""The labels that admins have approved, for `train_rails`."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db import connection

from evaluation.models import Correction


def approved_rows() -> Iterator[Mapping[str, Any]]:
    """Each as {"text", "rail", "move", "matter"}. A database that was never prepared has none."""
    if Correction._meta.db_table in connection.introspection.table_names():
        approved = Correction.objects.filter(approved=True)
        yield from approved.values("text", "rail", "move", "matter")
