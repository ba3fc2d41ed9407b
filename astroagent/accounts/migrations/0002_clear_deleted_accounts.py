"""Clear what accounts that are already deleted left behind."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def clear(apps, schema_editor):
    users = apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", flat=True)
    living = {None, *map(str, users)}
    for session in apps.get_model("sessions", "Session").objects.all():
        if SessionStore().decode(session.session_data).get("_auth_user_id") not in living:
            session.delete()
    uses = apps.get_model("providers", "DailyUse").objects
    uses.exclude(account=0).exclude(account__in=users).delete()
    if schema_editor.connection.vendor == "sqlite":
        # `prepare` then wipes the file.
        schema_editor.execute("PRAGMA user_version = 1")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("providers", "0001_initial"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(clear, migrations.RunPython.noop)]
