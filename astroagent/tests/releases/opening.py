"""Open ASTROAGENT_HOME as its user would, and print what is there. For `manage.py shell`."""

import json

from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client

from chat.providers.keys import unseal
from evaluation.models import Run

call_command("migrate", verbosity=0)
user = authenticate(username="asha", password="a quiet reading room")
browser = Client(headers={"host": "localhost"})
browser.force_login(user)
things = [*user.conversations.all(), *user.profiles.all()]
opened = {
    "download": browser.get("/account/export/").json(),
    "pages": [browser.get(thing.get_absolute_url()).status_code for thing in things],
    "key": unseal(user.connections.get().sealed_key),
    "runs": Run.objects.count(),
}
print(json.dumps(opened))
