"""What a clause claims of the almanac: a festival's date, a period's hours."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from charts.language.messages import LANGUAGES, messages
from charts.language.spelling import letters, sound
from charts.language.words import listed, word_lists
from charts.subjects.festivals import date
from guardrails.claims.claims import (
    TODAY,
    Between,
    Claim,
    Clock,
    Dated,
    Option,
    Stated,
    Tense,
    Timing,
)
from guardrails.claims.fields import Described, describe
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import Phrase, every
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.timing import timing

# Each of these has times of its own, so a time that stands nearer to one is not ours.
_OWNERS = ("value", "day_part", "tithi", "graha", "nakshatra", "dosha", "period", "dasha")
_FASTS = {"11": "ekadashi", "15": "purnima", "30": "amavasya"}
_SEASONAL_BEFORE = ("about", "after", "until", "from", "roughly", "to")
_SEASONAL_AFTER = ("until_post", "after", "roughly", "from_post")
_MOST_WORDS_APART = 6
_A_MONTH = 31
_PURNIMA = {each.rstrip("?") for each in listed(word_lists("terms")["tithi"]["15"])}
_GRAMMAR = word_lists("almanac")["grammar"]
_HOUR_WORDS, _NEXT = ({letters(w) for w in listed(_GRAMMAR[name])} for name in ("hour", "next"))


def almanac(cut: list[Clause], context: Context) -> Iterator[Claim]:
    for clause in [] if context.section.is_supposed else _with_their_dates(cut):
        if clause.mood in (Mood.ASSERTED, Mood.UNMARKED):
            yield from (*_named(clause, context), *_fasts(clause, context))


def _with_their_dates(cut: list[Clause]) -> list[Clause]:
    """A comma or an "and" cuts off the rest of "on 20 January and 4 February"."""
    joined: list[Clause] = []
    for clause in cut:
        opening = clause[clause[0].kind in ("from", "on")]
        goes_on = opening.kind in ("date", "clock") and not clause.has(*_OWNERS)
        if joined and goes_on and clause.opener.key not in ("but", "so", "which"):
            joined[-1] = replace(joined[-1], phrases=joined[-1].phrases + clause.phrases)
        else:
            joined.append(clause)
    return [_with_hours(clause) for clause in joined]


def _with_hours(clause: Clause) -> Clause:
    """ "8 pm" is a time, though it has no minutes."""
    if not clause.has("number"):
        return clause
    phrases = (
        replace(each, kind="clock", amounts=(float(each.key) * 60,))
        if each.kind == "number" and clause[at + 1].text in _HOUR_WORDS
        else each
        for at, each in enumerate(clause.phrases)
    )
    return replace(clause, phrases=tuple(phrases))


def _named(clause: Clause, context: Context) -> Iterator[Claim]:
    for name in clause.places("value"):
        described = describe(clause[name].key)
        if not described.is_of_almanac or _is_a_season(clause, name):
            continue
        owner, said = referents.owner(clause, context, clause[name]), timing(clause)
        is_next = clause[name - 1].key == "next" or clause[name].text.split()[0] in _NEXT
        is_next = is_next and described.is_dated
        tense: Tense = "next" if is_next else "ended" if said.tense == "ended" else "any"
        for at, option in _stated(clause, name, described):
            # For an event, the day to look from is the one that it is said to fall on.
            own = (Dated("during", clause[i].days) for i in _own(clause, name, "date"))
            dates = (option,) if isinstance(option, Dated) else tuple(own)
            when = Timing(tense, dates if described.is_dated else _days(clause))
            stated = Stated(clause[name].key, (option,))
            negated = clause.negates(at) or clause.negates(name) or clause.denies_after(name)
            yield Claim(stated, clause[at], owner, (), when, negated, clause.possible)


def _days(clause: Clause) -> tuple[Dated, ...]:
    """Every day named in or before it: a night's hours run on into a second date."""
    phrases = (*clause.fronted, *clause.phrases)
    dated = tuple(
        Dated("during", each.days)
        for each in every(phrases, "date")
        if not each.key.startswith("year")
    )
    is_today = any(each.key == "today" for each in every(phrases, "time"))
    return (TODAY, *dated) if is_today else dated


def _is_a_season(clause: Clause, name: int) -> bool:
    """ "After Diwali, things ease by March" dates something else."""
    is_named_so = clause[name + 1].kind == "of_post" and clause[name + 2].kind in _SEASONAL_AFTER
    after = clause[name + 1]
    is_after = after.kind in _SEASONAL_AFTER and clause[name + 2].kind not in ("clock", "date")
    return clause[name - 1].kind in _SEASONAL_BEFORE or is_named_so or is_after


def _stated(clause: Clause, name: int, described: Described) -> Iterator[tuple[int, Option]]:
    kinds = described.stated_as
    for at in _own(clause, name, "clock") if "clock" in kinds else ():
        yield from ((at, Clock(int(each.amounts[0]))) for each in clause[at].members)
    for at in _own(clause, name, "date") if described.is_dated else ():
        exact = [p for p in clause[at].members if p.days and _length(p) == 1]
        yield from ((at, Dated("during", each.days)) for each in exact)
        dated = (each for each in every(clause.phrases, "date") if each.days)
        is_alone = sum(_length(each) <= _A_MONTH for each in dated) == 1
        if (
            not exact
            and is_alone
            and all(p.days and _length(p) <= _A_MONTH for p in clause[at].members)
        ):
            yield at, Dated("during", tuple(d for p in clause[at].members for d in p.days))
    kinds_in_it = {each.kind for each in clause.phrases}
    if described.field.key == date.key and kinds_in_it == {"value", "be", "time"}:
        today = (at for at in clause.places("time") if clause[at].key == "today")
        yield from ((at, TODAY) for at in today)
    if "number" in kinds:
        numbers = (at for at in _own(clause, name, "number", "date") if at > name)
        for at in list(numbers)[:1]:
            if found := re.fullmatch(r"(?:year )?(\d+) ?", clause[at].key):
                yield at, Between(int(found[1]), int(found[1]))
    if "listed" in kinds:
        yield from list(_listed(clause, name, described.field.kind))[:1]
    if "house" in kinds:
        for at in clause.places("house")[:1]:
            yield at, int(clause[at].key.split()[0])


def _length(said: Phrase) -> int:
    return (said.days[0].last - said.days[0].first).days + 1


def _own(clause: Clause, name: int, *kinds: str) -> list[int]:
    """Where those stand that belong to this name: the last before them, or else the first after."""
    owners = [
        at
        for at in clause.places(*_OWNERS)
        # "The Venus hora" and "Rohini, the day's star" are one name.
        if at == name or clause[at].kind == "value" or abs(at - name) > 1
    ]
    found, reached = [], name
    for at in clause.places(*kinds):
        owner = max((each for each in owners if each < at), default=owners[0])
        between = clause.phrases[min(at, reached) + 1 : max(at, reached)]
        if owner == name and sum(p.kind == "word" for p in between) <= _MOST_WORDS_APART:
            found.append(at)
            reached = max(at, name)
    return found


def _listed(clause: Clause, name: int, kind: str) -> Iterator[tuple[int, Option]]:
    """A name from the field's own list, such as a direction. Two words come before one."""
    for at in range(name + 1, len(clause.phrases)):
        pair = f"{clause[at].text} {clause[at + 1].text}"
        if number := _names(kind).get(sound(pair)) or _names(kind).get(sound(clause[at].text)):
            yield at, number


@cache
def _names(kind: str) -> dict[str, int]:
    lists = (enumerate(messages(lang)[f"names.{kind}"], 1) for lang in LANGUAGES)
    return {sound(letters(name)): number for each in lists for number, name in each}


def _fasts(clause: Clause, context: Context) -> Iterator[Claim]:
    """ "Ekadashi is on 3 January" is of the fast, or of a day that the tithi touches."""
    if not clause.has("date") or clause.has("you", "value", "scope", "day_part"):
        return
    # Purnima is also a woman's name, unless nothing but a date or a span is said of it.
    is_bare = sum(each.text not in _HOUR_WORDS for each in every(clause.phrases, "word")) <= 2
    is_bare = is_bare or len(clause.places("clock")) == len(clause.places("date")) == 2
    for at, phrase in enumerate(clause.phrases):
        is_purnima = phrase.kind == "word" and phrase.text in _PURNIMA and is_bare
        number = "15" if is_purnima else phrase.key if phrase.kind == "tithi" else ""
        if number in _FASTS:
            named = replace(phrase, kind="value", key=f"festivals.date.{_FASTS[number]}")
            phrases = (*clause.phrases[:at], named, *clause.phrases[at + 1 :])
            for claim in _named(replace(clause, phrases=phrases), context):
                assert isinstance(claim.statement, Stated)
                tithi = replace(claim.statement, key=f"festivals.tithi.{number}")
                yield replace(claim, others=(replace(claim, statement=tithi),))
