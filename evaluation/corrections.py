"""The labels that admins have approved, for `train_rails`."""

from collections.abc import Iterator

from django.db import connection

from evaluation.models import Correction


def approved_rows() -> Iterator[dict[str, str]]:
    """Each as {"text", "rail"}. A database that was never prepared has none."""
    if Correction._meta.db_table in connection.introspection.table_names():
        for text, rail in Correction.objects.filter(approved=True).values_list("text", "rail"):
            yield {"text": text, "rail": rail}
