"""Fills a benchmark's own data folder, and prints how to sign in to each account.

Run as `python -m evaluation.bench.seed TABS SIZE...`. Each size makes one account, with that many
profiles and that many messages in its first conversation. Empty ones make up the number of tabs.
"""

import datetime as dt
import json
import sys

import django
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from charts.jyotish.birth import Birth

BIRTH = Birth(
    dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, dt.timedelta(hours=5.5), "Mumbai"
)
_SAID = "You tend to feel things before you can name them, and quiet helps you sort them. " * 8


def _account(number: int, size: int, tabs: int) -> dict[str, object]:
    from astroagent.accounts.models import User
    from charts.models import Profile
    from chat.models import Conversation, Exchange

    user = User.objects.create(username=f"visitor{number}")
    profiles = [Profile(owner=user, name=f"Client {each}") for each in range(max(1, size))]
    for profile in profiles:
        profile.birth = BIRTH
    Profile.objects.bulk_create(profiles)
    conversation = Conversation.begun(user, profiles[0].person, asked_at=timezone.now())
    Exchange.objects.bulk_create(
        Exchange(
            conversation=conversation,
            token=str(each),
            question="What is my Moon like?",
            private=False,
            status=Exchange.Status.DONE,
            parts=[{"text": _SAID}],
            reply=_SAID,
        )
        for each in range(size)
    )
    browser = Client()
    browser.force_login(user)
    others = [Conversation.begun(user, profiles[0].person) for _ in range(tabs - 1)]
    paths = [each.get_absolute_url() for each in (conversation, *others)]
    return {"session": browser.cookies["sessionid"].value, "paths": paths}


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    tabs, *sizes = map(int, sys.argv[1:])
    with transaction.atomic():
        print(json.dumps([_account(n, size, tabs) for n, size in enumerate(sizes)]))
