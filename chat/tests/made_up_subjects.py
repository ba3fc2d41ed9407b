"""Two subjects that no voice has heard of."""

import pytest

from charts.jyotish.terms import Graha
from charts.language.messages import messages, written_in
from charts.subjects.subject import Subject, subjects
from chat.question import words

WORDS = {
    "en": {
        "hosts.title": "Hosts",
        "hosts.about": "A sign's lord is its host.",
        "hosts.called": "innkeepers",
        "hosts.host.clause": "{your} {label} is {value}",
        "hosts.host.sun.label": "dayhost",
        "hosts.host.sun.called": "dayhost",
        "hosts.host.moon.label": "nighthost",
        "hosts.host.moon.meaning": "the mind's lodging",
        "hosts.host.moon.called": "nighthost, night host",
        "hosts.room.clause": "{your} {graha} lodges in the {value} house",
        "hosts.room.called": "guestroom",
        "lamps.title": "Lamps",
        "lamps.called": "lamplight",
        "lamps.lit.clause": "the lamps are lit in {value}",
    },
    "hi": {
        "hosts.host.clause": "{ka} {label} {value} है",
        "hosts.host.moon.label": "निशापाल",
        "hosts.host.moon.called": "निशापाल",
    },
    "hinglish": {
        "hosts.host.clause": "{ka} {label} {value} hai",
        "hosts.host.moon.label": "nishapal",
        "hosts.host.moon.called": "nishapal",
    },
}


@pytest.fixture(scope="module")
def made_up_subjects():
    hosts, lamps = Subject("hosts", order=98), Subject("lamps", order=99, people=0)

    @hosts.value((Graha.SUN, Graha.MOON), kind="the")
    def host(given, graha):
        return given.chart.sign(graha).lord

    @hosts.value((Graha.MARS, Graha.VENUS), kind="nth")
    def room(given, graha):
        return given.timed.house(graha)

    @lamps.value()
    def lit(given):
        return f"{given.place.name} on {given.setting.date}"

    with pytest.MonkeyPatch.context() as patch:
        # The prepared tables know only the shipped words, and must never learn these.
        patch.setattr("charts.language.prepared._stored", dict)
        patch.setattr("charts.language.prepared._made", {})
        for subject in (hosts, lamps):
            patch.setitem(subjects(), subject.key, subject)
        for lang, own in WORDS.items():
            for table, added in ((messages(lang), WORDS["en"] | own), (written_in(lang), own)):
                for key, text in added.items():
                    patch.setitem(table, key, text)
        forget_words()
        yield
    forget_words()


def forget_words():
    for each in vars(words).values():
        if getattr(each, "__module__", "") == words.__name__ and hasattr(each, "cache_clear"):
            each.cache_clear()
