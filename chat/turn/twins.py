"""A twin's birth, told as so many minutes from the other's."""

import datetime as dt
from dataclasses import replace

from charts.births.draft import Draft
from charts.births.persons import spoken_of
from charts.births.scan import tidy, with_digits
from charts.births.terms import content_words
from charts.births.text import any_of, cue, entries, pattern
from charts.language.words import word_lists
from charts.person import Person, Someone, circle_of
from chat.question.words import is_known

_MENDING = word_lists("people")["mending"]
_TWIN = pattern(cue("twin"))
_APART = pattern(
    rf"(?P<minutes>\d\d?) ?{cue('minutes')} "
    rf"(?:(?P<later>{any_of(entries(_MENDING['later']))})|{any_of(entries(_MENDING['earlier']))})"
)
_WORDS_BEFORE = 4


def twin_of(person: Person, text: str) -> tuple[Someone, Draft] | None:
    """`person` is the one from whose birth the minutes are counted."""
    text, birth = with_digits(tidy(text)), person.birth
    apart = _APART.search(text) if _TWIN.search(text) else None
    if apart is None or birth.time is None:
        return None
    lead = " ".join(text[: apart.start()].split()[-_WORDS_BEFORE:])
    names = [word for word in content_words(lead) if not (is_known(word) or spoken_of(word).tags)]
    titled = [word for word in content_words(lead)[-1:] if word.istitle()]
    name = next(reversed(names or titled), "").title()
    relation = "child" if circle_of(person.relation) == "child" else "relative"
    for each in spoken_of(lead).references:
        relation = each.relation if each.relation in ("brother", "sister") else relation
    minutes = int(apart["minutes"]) * (1 if apart["later"] else -1)
    moment = dt.datetime.combine(birth.date, birth.time) + dt.timedelta(minutes=minutes)
    draft = replace(Draft.from_birth(birth), date=moment.date(), time=moment.time())
    return Someone(relation, name), draft
