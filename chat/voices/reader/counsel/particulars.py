"""The particulars of a question, as cues: her situation, her options, a trait, a span of time.

They are kept with the query, so that "shorter" or "and my wife?" finds them again.
"""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from charts.births.dates import find_date
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from charts.language.words import word_lists
from charts.subjects.judgement.seasons import month_after
from chat.question.cues import Cues
from chat.question.labels import AREA_OF
from chat.question.query import FACETS, Query
from chat.question.question import Question
from chat.question.rules import MAX_CHARACTERS
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.concerns import SITUATIONS, Situation, situation_in
from chat.voices.reader.counsel.matters import DATA, matters_in

KINDS = ("reading", "overview", "timing", "decide", "outlook", "today", "remedy", "share")
_WORDS_OF_A_BARE_DEMAND = 10
WHETHER = "yes_no|future !how !what !which !when"
_DAYS_TO_AN_OCCASION = 300
_DAYS_JUST_GONE = 120
_OF_A_MATTER = ("situation", "option", "trait", "kin")


def with_particulars(ask: Question, text: str, last: Query | None, today: dt.date) -> Question:
    text = text[:MAX_CHARACTERS]
    # "I couldn't tell what you mean" is no companion to an answer.
    meant = [each for each in ask.queries if each.kind != "unknown"] or ask.queries
    if len(meant) == 1 and (plain := _from_plain_words(meant[0], fold(text), last)):
        meant, ask = [plain], replace(ask, choices=())
    if any(each.cues.fit("act:reading matter:faith") and each.kind == "reading" for each in meant):
        meant = [each for each in meant if each.kind != "unsupported"]  # it names her deity
    situation = SITUATIONS.get(ask.concern)
    queries = (
        _reheard(Query(query.kind, completed(query, text, last, today, situation)), text, today)
        if query.kind in KINDS
        else query
        for query in map(_as_meant, meant)
    )
    return replace(ask, queries=tuple(queries))


def _from_plain_words(query: Query, folded: str, last: Query | None) -> Query | None:
    """What she has spelt out, where the heads heard something else."""
    cues, asks = query.cues, patterns_of("asks")
    events = [each for each in matters_in(cues)[:1] if each.key in DATA["events"].split()]
    if query.kind == "feeling" and events and "when" in cues:
        return Query("timing", cues)  # she is low, and has still asked when a job will come
    if query.kind in ("reading", "outlook") and asks["at_what_age"].found_in(folded):
        if "matter:spouse" in cues:
            return Query("timing", cues.without("matter").plus("matter:marriage"))
        if events:
            return Query("timing", cues)
    if query.kind == "why" and last and matters_in(last.cues) and asks["why_me"].found_in(folded):
        return Query(
            "reading",
            cues.without("matter", "area").plus(*last.cues.only("matter", "area"), "inherited"),
        )
    if query.kind == "lords" and asks["to_own"].found_in(folded):
        return Query("timing", cues.without("matter", "area").plus("matter:property", "area:home"))
    may_blame = query.kind in ("placement", "reading", "timing") and len(cues.grahas) == 1
    if may_blame and not matters_in(cues) and asks["blame"].found_in(folded):
        return Query(
            "reading", cues.plus("inherited", *(last.cues.only("matter", "area") if last else ()))
        )
    if query.kind not in (*KINDS, "unknown", "dasha", "told"):
        return None
    is_bare = not matters_in(cues) and len(folded.split()) <= _WORDS_OF_A_BARE_DEMAND
    if last and is_bare and (asks["really"].found_in(folded) or asks["one_line"].found_in(folded)):
        return Query("again", Cues(("briefly",)))
    if query.kind != "dasha" and any(each.found_in(folded) for each in patterns_of("gem").values()):
        return Query("remedy", cues) if asks["wear"].found_in(folded) else None
    if query.kind == "unknown" and asks["rite"].found_in(folded):
        return Query("remedy", cues)
    if query.kind in ("share", "reading") and "year" in cues:
        is_of_self = [each.key for each in matters_in(cues)[:1]] in (["nature"], ["growth"])
        if asks["bygone_year"].found_in(folded):
            return Query("outlook", cues.without("matter", "area") if is_of_self else cues)
    for name, (kind, matter) in DATA["plainly"].items():
        if patterns_of("plainly")[name].found_in(folded):
            if query.kind == "dasha" and "dasha" in cues and "date" not in cues:
                return None
            kind = kind or (query.kind if query.kind in KINDS else "outlook")
            named = (f"matter:{matter}", f"area:{AREA_OF[matter]}")
            return Query(kind, cues.without("matter", "area").plus(*named))
    return None


def _reheard(query: Query, text: str, today: dt.date) -> Query:
    """The particulars can change the kind: the day of her interview is what she wants read."""
    cues = query.cues
    if query.kind == "remedy":
        # She tells of a death, and of her children, and has asked for no mantra.
        if cues.fit("situation:bereaved told !asks:rite !asks:how_to !remedy !what !which !how"):
            return Query("share", cues.without("act", "matter", "area").plus("share:low"))
        # "What should I do about my temper?" asks for advice before it asks for a mantra.
        is_for_advice = cues.fit("trait asks:how_to !asks:rite !graha")
        return Query("reading", cues) if is_for_advice else query
    if "asks:hard_months" in cues or (
        query.kind == "today" and _only_dates_her_story(cues, text, today)
    ):
        return Query("outlook", cues)
    if cues.fit("date|weekday asks:occasion matter !past") and query.kind != "decide":
        day = find_date(text, today=today) if "date" in cues else _coming_weekday(cues, today)
        if day and day < today and "year" not in cues:
            day = month_after(day, 12) + dt.timedelta(days=day.day - 1)
        if day and 0 <= (day - today).days < _DAYS_TO_AN_OCCASION and "share:low" not in cues:
            return Query("today", cues.without(*spans.FAMILIES).plus(f"occasion:{day}"))
    is_either = "asks:either" in cues or "option" in situation_in(cues).cues
    if query.kind == "outlook" and is_either and len(cues.values("option")) > 1:
        return Query("decide", cues)
    if query.kind == "outlook" and _is_answered_by_when(cues):
        return Query("timing", cues)
    return query


def _only_dates_her_story(cues: Cues, text: str, today: dt.date) -> bool:
    """ "The last round was on 8 January. Will I get it?" does not ask how that day went."""
    if not cues.fit("date matter future|told|between") or not (day := find_date(text, today=today)):
        return False
    return day < today and ("year" in cues or (today - day).days < _DAYS_JUST_GONE)


def _is_answered_by_when(cues: Cues) -> bool:
    """ "Will I get a job?" sets no time, so a slow year is no answer to it."""
    if not matters_in(cues) or cues.any(*spans.FAMILIES, "asks:soon", "graha", "sign", "dasha"):
        return False
    situation = situation_in(cues)
    if situation.soon or cues.any("past", "asks:bygone"):
        return False
    if "when" in cues or (situation.trouble and "end" in cues):
        return True
    is_event = matters_in(cues)[0].key in DATA["events"].split() and not situation.unknowable
    return is_event and cues.fit(f"asks:comes_about|asks:ever {WHETHER}")


def _coming_weekday(cues: Cues, today: dt.date) -> dt.date | None:
    weekdays = cues.numbers("weekday")
    if len(weekdays) != 1 or cues.any("previous", "asks:bygone", "span", "month"):
        return None
    ahead = (weekdays[0] - today.isoweekday()) % 7  # Sunday is 0
    return today + dt.timedelta(days=ahead or 7 * ("next" in cues))


def asks(text: str, what: str) -> bool:
    return patterns_of("asks")[what].found_in(fold(text[:MAX_CHARACTERS]))


def _as_meant(query: Query) -> Query:
    """ "How does Saturn affect me?" asks for more than where it stands."""
    is_of_its_effect = query.cues.fit("act:reading graha personal !house !sign !star !where !varga")
    if query.kind == "placement" and is_of_its_effect and not query.cues.any(*FACETS, "rashi"):
        return Query("reading", query.cues)
    return query


def completed(
    query: Query, text: str, last: Query | None, today: dt.date, situation: Situation | None = None
) -> Cues:
    folded, cues = fold(text), query.cues.without(*_OF_A_MATTER, "asks", "gem", "deeper", "told")
    cues = cues.without("occasion", "raised", "awaits_birth")
    matter = next((each.key for each in matters_in(cues)), "")
    told: tuple[str, ...] = ()
    is_heard = situation is not None and _matter_of(situation, matter, query.kind) is not None
    if not is_heard and "concern" not in cues:
        situation = _spelt_out(folded, matter)
    elif situation and "option:" in situation.cues:
        # Options that were only guessed at give way to what she has spelt out.
        situation = _spelt_out(folded, matter) or situation
    if situation and (own := _matter_of(situation, matter, query.kind)) is not None:
        # "Told" in this very message, so the reply may open with it.
        told = (f"situation:{situation.key}", "told", *situation.cues.split())
        cues = cues.without("concern")
        if own != matter:
            matter = own
            cues = cues.without("matter", "area").plus(f"matter:{own}", f"area:{AREA_OF[own]}")
    heard = Cues(tuple(_heard(folded, matter))).plus(*told)
    goes_on = last is not None and matters_in(last.cues)[:1] == matters_in(cues)[:1]
    if (
        last
        and goes_on
        and ("inherited" in cues or "stray" not in cues)
        and not heard.any(*_OF_A_MATTER)
    ):
        heard = heard.plus(*last.cues.only(*_OF_A_MATTER, "concern"))
    if query.kind == "outlook" and matter == "job" and not heard.any("asks:seeking", "situation"):
        cues = cues.without("matter").plus("matter:career")  # the job that she has
    is_outlook = query.kind == "outlook"
    is_past = is_outlook and ("past" in cues or "asks:bygone" in heard)
    if span := spans.heard(text, today, past=is_past, days=is_outlook):
        cues = cues.without(*spans.FAMILIES).plus(*span)
    elif last and ("asks:that_time" in heard or (goes_on and "asks:narrow" in heard)):
        cues = cues.plus(*last.cues.only(*spans.FAMILIES))
    if span and "asks:afterwards" in heard and (named := spans.between(cues)):
        cues = cues.without(*spans.FAMILIES).plus(spans.year_after(named))
    return cues.plus(*heard.tags)


def _spelt_out(folded: str, matter: str) -> Situation | None:
    told = (
        SITUATIONS[key] for key, words in patterns_of("tells").items() if words.found_in(folded)
    )
    return next((each for each in told if matter in each.matters.split()), None)


def _matter_of(situation: Situation, heard: str, kind: str) -> str | None:
    """None where it is only the background: "I am in debt. When will I marry?"."""
    matters = situation.matters.split()
    if not matters:
        return "mind" if heard in ("", "growth", "nature") else heard
    usual = matters[0]
    if situation.key == "loss" and heard == "money":
        return usual  # a good season for money would be taken as leave to chase it
    # Poor sleep is better met by its own advice, which names the doctor, than by a limit.
    is_ill_fitted = heard == "health" or (heard == "nature" and situation.trouble)
    if heard in matters and (situation.care_only or not is_ill_fitted):
        return heard
    is_its_toll = heard in ("mind", "health", "nature") and kind in ("reading", "share")
    is_near = heard in ("", "growth", *matters) or AREA_OF.get(heard) == AREA_OF[usual]
    is_near = is_near or (is_its_toll and situation.trouble)
    return usual if is_near else None


def _heard(folded: str, matter: str) -> Iterator[str]:
    yield from (f"option:{option}" for option in _options(folded, matter))
    for family in ("trait", "kin", "asks", "gem"):
        found = patterns_of(family).items()
        yield from (f"{family}:{key}" for key, patterns in found if patterns.found_in(folded))


def _options(folded: str, matter: str) -> list[str]:
    """Those of one choice. Each uses its words up, so a "government job" is not also a job."""
    choices = []
    for choice in DATA["choices"].values():
        rest, named = folded, []
        for option in choice["options"].split() if matter in choice["matters"].split() else ():
            if (patterns := patterns_of("option")[option]).found_in(rest):
                rest = patterns.removed_from(rest)
                named.append(option)
        choices.append(named)
    return max(choices, key=len)


@cache
def patterns_of(family: str) -> dict[str, Patterns]:
    return {key: Patterns(each) for key, each in word_lists("counsel")[family].items()}
