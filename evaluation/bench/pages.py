"""What the chart page costs: its first view, and the heaviest of its tabs."""

import datetime as dt
import json
import statistics
from collections.abc import Iterator

from evaluation.bench.figures import Figure, cpu_ms
from evaluation.bench.site import installed, run_python

_CHARTS = 15


def measure() -> Iterator[Figure]:
    with installed([1]) as site:
        times: dict[str, float] = json.loads(run_python(site.environment, "-m", __name__))
    yield Figure("The chart page's first view", times.pop(""), "ms", at_most=150)
    yield Figure("Its slowest tab", max(times.values()), "ms")


def _median_by_tab() -> dict[str, float]:
    """Each view is of a birth that no cache has seen."""
    from django.test import Client

    from astroagent.accounts.models import User
    from charts.jyotish.birth import Birth
    from charts.models import Profile
    from charts.views.desk import tabs
    from charts.wording import words

    user, client = User.objects.create(username="astrologer"), Client(SERVER_NAME="localhost")
    client.force_login(user)

    def new_page(tab: str) -> str:
        born = dt.datetime(1960, 1, 1) + dt.timedelta(days=97.37) * user.profiles.count()
        birth = Birth(born.date(), born.time(), 19.076, 72.8777, dt.timedelta(hours=5.5))
        profile = Profile(owner=user, name="Client")
        profile.birth = birth
        profile.save()
        return f"{profile.get_absolute_url()}?tab={tab}&minutes=5"

    def view(address: str) -> None:
        if (status := client.get(address).status_code) != 200:
            raise RuntimeError(f"{address} gave status {status}.")

    pages = {tab: [new_page(tab) for _ in range(_CHARTS)] for tab in tabs(words())}
    return {tab: statistics.median(cpu_ms(view, each)) for tab, each in pages.items()}


if __name__ == "__main__":
    import django

    django.setup()
    print(json.dumps(_median_by_tab()))
