"""What a search costs among an astrologer's 20,000 profiles, each just after an edit."""

import datetime as dt
import json
import random
import statistics
from collections.abc import Iterator

from evaluation.bench.figures import Figure, cpu_ms
from evaluation.bench.site import installed, run_python

PROFILES = 20_000
_BY_WORDS = ("emilie", "rao pune", "tuesdays 1984")
_BY_FEATURE = ("Rohini", "manglik", "in Sade Sati", "dasha changes this quarter", "Mars in the 7th")
_NAMES = ("Émilie Rao", "Sunita Sharma", "Arun Nair", "सुनीता वर्मा", "Farah Khan")
_REPEATS = 5


def measure() -> Iterator[Figure]:
    with installed([1]) as site:
        times: dict[str, float] = json.loads(run_python(site.environment, "-m", __name__))
    for how, queries in (("words", _BY_WORDS), ("feature", _BY_FEATURE)):
        name = f"A search by {how} among {PROFILES:,} profiles, slowest"
        slowest = max(times[each] for each in queries)
        yield Figure(name, slowest, "ms", times[""], "the plain list", at_most=200)


def _median_by_query() -> dict[str, float]:
    from django.test import Client

    from astroagent.accounts.models import User
    from charts.jyotish.birth import Birth
    from charts.models import Profile

    user, client = User.objects.create(username="astrologer"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    chance = random.Random(1)

    def someone() -> Birth:
        born = dt.datetime(1950, 1, 1) + dt.timedelta(minutes=chance.randrange(70 * 525_600))
        return Birth(born.date(), born.time(), 18.52, 73.86, dt.timedelta(hours=5.5), "Pune")

    names = (f"{chance.choice(_NAMES)} {number}" for number in range(PROFILES))
    profiles = [Profile(owner=user, name=name, notes="Tuesdays") for name in names]
    for profile in profiles:
        profile.birth = someone()
    Profile.objects.bulk_create(profiles)
    edited = user.profiles.earliest("pk")

    def view(query: str) -> None:
        if (status := client.get("/profiles/", {"q": query}).status_code) != 200:
            raise RuntimeError(f"A search for {query} gave status {status}.")

    def after_an_edit(query: str) -> float:
        edited.birth = someone()
        edited.save()
        return cpu_ms(view, [query])[0]

    queries = ("", *_BY_WORDS, *_BY_FEATURE)
    return {q: statistics.median(after_an_edit(q) for _ in range(_REPEATS)) for q in queries}


if __name__ == "__main__":
    import django

    django.setup()
    print(json.dumps(_median_by_query()))
