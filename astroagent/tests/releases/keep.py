"""Fill the empty data folder ASTROAGENT_HOME as a user of this release would, to be kept here.

From this folder: ASTROAGENT_HOME=0.2 python ../../../manage.py shell < keep.py
"""

import json
import secrets
import shutil

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client

from astroagent.accounts.models import User
from charts.births.index import index_files
from chat.providers.keys import seal

call_command("migrate", verbosity=0)
user = User.objects.create_user("asha", password="a quiet reading room", country="IN")
browser = Client(headers={"host": "localhost"})
browser.force_login(user)


def talk(*messages):
    path = browser.get("/chat/").url
    for message in messages:
        browser.post(f"{path}ask/", {"text": message, "token": secrets.token_hex(8)})
    return path


first = talk("Born 14 Aug 1995, 9:30am, Mumbai. What's my moon sign?", "मेरी दशा क्या है?")
browser.post(f"{first}save/", {"person": 1})
browser.post(f"{first}{user.conversations.get().exchanges.last().pk}/report/")
talk(
    "Born 2 Feb 1990 in Pune, time not known. My husband was born 5 May 1988, 6pm, Agra. Match us",
    "My son Aarav, 5 May 2012, 7:10 am, Thane. How will his studies go this year?",
    "Sorry, Aarav's time is 7:40 am",
)
talk("Born 03/04/1990, 9am, New York. What is my moon sign?")
user.profiles.update(notes="A private note")
user.profiles.get().shared_with.add(User.objects.create_user("ravi"))
browser.post(f"/links/chart/{user.profiles.get().pk}/")
user.memories.create(text="I teach at a school")
user.connections.create(provider="openai", model="a-model", sealed_key=seal("not-a-real-key"))
call_command("run_eval", "--sample", "3")

download = browser.get("/account/export/").json()
(settings.DATA_DIR / "download.json").write_text(json.dumps(download, indent=1) + "\n")
browser.logout()
connection.cursor().execute("VACUUM")
connection.close()
shutil.rmtree(settings.AUDIT_LOG.parent)
for rebuilt in (*index_files(settings.PLACE_INDEX), *settings.DATA_DIR.glob("lore-*")):
    rebuilt.unlink()
