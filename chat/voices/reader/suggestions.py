"""Three questions to offer next, which fit her chart and what was just said."""

import datetime as dt
from collections.abc import Iterator, Mapping
from typing import Any

from charts.language.third_person import in_third_person
from charts.language.wording import Wording
from charts.person import Person
from charts.setting import Setting
from charts.subjects import dashas, placements, saturn
from charts.subjects.sheet import Sheet
from chat.question.query import recalled
from chat.question.rules import understand

_AFTER = {
    "placement": ("self", "lagna"),
    "lagna": ("chart_ruler", "self"),
    "dasha": ("next_dasha", "year"),
    "today": ("week", "panchang"),
    "outlook": ("dasha",),
    "reading": ("dasha",),
    "match": ("both_manglik", "nadi"),
    "sade_sati": ("saturn_moves",),
    "panchang": ("today",),
}
_WITHOUT_CHART = ("moon_sign", "today", "western", "what_is_nakshatra", "panchang", "what_is_dasha")
_ANY_CHART = ("career", "today", "love", "dasha", "strongest", "money", "year", "self", "yogas")
_NEED_A_TIME = ("lagna", "chart_ruler")


def suggest(
    subject: Person | None, thread: Mapping[str, Any], at: dt.datetime, lang: str = "en"
) -> tuple[str, ...]:
    if thread.get("asked_back") and thread.get("offered"):
        return tuple(thread["offered"])
    wording = Wording(lang)
    if subject and subject.relation:
        offered = _about_another(subject, wording)
    else:
        offered = list(dict.fromkeys(_candidates(subject, thread, at, wording)))
    asked = set(thread.get("asked", ()))
    # Sorting is stable, so what she has not asked yet keeps its order at the front.
    offered.sort(key=lambda question: _was_asked(question, asked))
    return tuple(dict.fromkeys([*thread.get("offered", ()), *offered]))[:3]


def _about_another(person: Person, wording: Wording) -> list[str]:
    questions = wording.messages["people.suggested"]
    return [in_third_person(each, wording.lang, person.who.gender) for each in questions]


def _was_asked(question: str, asked: set[str]) -> bool:
    query = understand(question).queries[0]
    if "next" in query.cues or query.kind in ("more", "term", "yoga"):
        return False
    return asked.issuperset(query.cues.only("topic") or [query.kind])


def _candidates(
    subject: Person | None, thread: Mapping[str, Any], at: dt.datetime, wording: Wording
) -> Iterator[str]:
    if subject is None:
        yield from (wording.say(f"suggest.{key}") for key in _WITHOUT_CHART)
        return
    sheet = Sheet(Setting(at), subject)
    left_out = _NEED_A_TIME if placements.sign(sheet, "lagna").lacks else ()

    def worded(*keys: str) -> Iterator[str]:
        return (wording.say(f"suggest.{key}") for key in keys if key not in left_out)

    if last := recalled(thread.get("last")):
        has_more = thread.get("passages") or "deeper" in (thread.get("onward") or ())
        if has_more and last.kind not in ("term", "match"):
            yield from worded("more")
        yield from worded(*_AFTER.get(last.kind, ())[: 1 if thread.get("passages") else 2])
    yield from worded(_ANY_CHART[0])
    if lord := dashas.lord(sheet, 1).known:
        yield wording.say("suggest.own_dasha", graha=lord)
    if (season := saturn.phase(sheet).known) and season.is_sade_sati:
        yield from worded("sade_sati")
    yield from worded(*_ANY_CHART)
