"""Finding profiles by their words, and by what is in their charts."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import and_, or_

from django.db.models import F, Q
from django.utils.translation import gettext as _

from charts.jyotish import ephemeris, sade_sati
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.jyotish.dashas import CYCLE_YEARS, YEARS
from charts.jyotish.options import Ayanamsa, DashaYear, Options
from charts.jyotish.terms import Graha, Sign
from charts.language.lexicon import Token, jyotish
from charts.language.wording import Wording
from charts.language.words import listed, word_lists
from charts.profiles.index import EPOCH, folded, tag, years_before
from charts.setting import Setting
from charts.subjects.newborn import GANDAMOOLA_STARS, gandamoola

_NOBODY = Q(pk__in=[])
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SOON = dt.timedelta(days=90)
_OF_A_GRAHA = ("sign", "nakshatra", "house", "ordinal", "dignity", "state", "dasha")


@dataclass(frozen=True, slots=True)
class Feature:
    label: str  # how it was read, to show her
    holds: Q
    tokens: Sequence[Token]


def matching(text: str, user_id: int, setting: Setting, words: Wording) -> tuple[Q, list[str]]:
    """Every word and feature must fit. "Rohini" finds the name as well as the star."""

    def by_words(typed: str) -> Q:
        # Matching another's notes would give away what they say.
        each = (
            Q(found_by__contains=word) | Q(owner=user_id, found_by_notes__contains=word)
            for word in folded(typed).replace(",", " ").split()
        )
        return reduce(and_, each, Q())

    tokens = jyotish().tokens(text, astrological=True) if text else []
    features = list(_features([t for t in tokens if not _is(t, "filler")], setting, words))
    if not features:
        return by_words(text), []
    found, rest = Q(), list(text)
    for feature in features:
        start, end = feature.tokens[0].start, feature.tokens[-1].end
        found &= feature.holds | by_words(text[start:end])
    used = [token for feature in features for token in feature.tokens]
    for token in (each for each in tokens if each in used or _is(each, "filler")):
        rest[token.start : token.end] = " " * (token.end - token.start)
    return found & by_words("".join(rest)), [each.label for each in features]


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(folded, listed(word_lists("search")[name])))


def _is(token: Token, name: str) -> bool:
    return folded(token.text) in _listed(name)


def _features(tokens: list[Token], setting: Setting, words: Wording) -> Iterator[Feature]:
    if change := _change(tokens, setting, words):
        yield change
        tokens = [each for each in tokens if each not in change.tokens]
    at = 0
    while at < len(tokens):
        found = _of_two(tokens[at : at + 2], setting, words) or _of_one(tokens[at], setting, words)
        after = at + (len(found.tokens) if found else 1)
        # Hindi puts its "not" last.
        before = [t for t in tokens[max(at - 1, 0) : at] if _is(t, "not")]
        behind = [t for t in tokens[after : after + 1] if _is(t, "not_after")]
        if found and (before or behind):
            is_mangal = found.tokens[0].key == "mangal"  # an unknown time is neither
            holds = _has("", "manglik", 0) if is_mangal else ~found.holds
            label = _("not: %(feature)s") % {"feature": found.label}
            found = Feature(label, holds, [*before, *found.tokens, *behind])
        if found:
            yield found
        at = after


def _has(point: str, what: str, value: object = "") -> Q:
    return Q(features__contains=tag(point, what, value))


def _any(conditions: Iterable[Q]) -> Q:
    return reduce(or_, conditions, _NOBODY)


def _of_two(pair: Sequence[Token], setting: Setting, words: Wording) -> Feature | None:
    """ "Mars in the 7th", "Leo lagna", "exalted Jupiter", "Saturn dasha"."""
    point = next((each for each in pair if each.kind in ("graha", "lagna")), None)
    other = next((each for each in pair if each.kind in _OF_A_GRAHA), None)
    if point is None or other is None:
        return None
    name = "lagna" if point.kind == "lagna" else point.key
    if other.kind in ("sign", "nakshatra"):
        return replace(_placed(name, other, words), tokens=pair)
    if name == "lagna":
        return None
    if other.kind in ("house", "ordinal") and 1 <= other.number <= 12:
        said, holds = _("house %(number)s") % {"number": other.key}, _has(name, "house", other.key)
    elif other.kind == "dignity":
        said, holds = words.term(other.key), _has(name, "dignity", other.key[:2])
    elif other.key in ("retrograde", "combust"):
        said = _("retrograde") if other.key == "retrograde" else _("combust")
        holds = _has(name, other.key)
    elif other.kind == "dasha" and other.number < 3:
        level = max(other.number, 1)
        said, holds = words.level(level), _running(point.graha, level, setting.now)
    else:
        return None
    return Feature(f"{words.term(name)}: {said}", holds, pair)


def _placed(point: str, place: Token, words: Wording) -> Feature:
    name = words.sign(place.sign) if place.kind == "sign" else words.nakshatra(place.number)
    return Feature(f"{words.term(point)}: {name}", _has(point, place.kind, place.key), [place])


def _of_one(token: Token, setting: Setting, words: Wording) -> Feature | None:
    if token.kind in ("sign", "nakshatra"):
        return _placed(Graha.MOON, token, words)
    if token.kind == "yoga" and f"term.{token.key}" in words.messages:
        return Feature(words.term(token.key), _has("", "yoga", token.key), [token])
    if token.key == gandamoola.key:
        stars = _any(_has(Graha.MOON, "nakshatra", each) for each in GANDAMOOLA_STARS)
        return Feature(words.say(f"{token.key}.label"), stars, [token])
    if token.kind != "dosha":
        return None
    if token.key == "mangal":
        return Feature(_("Mangal dosha from the lagna"), _has("", "manglik", 1), [token])
    label = _("in Sade Sati now") if token.key == "sade_sati" else _("in a dhaiya now")
    return Feature(label, _under_saturn(token.key, setting.now), [token])


def _under_saturn(passage: str, now: dt.datetime) -> Q:
    """Near an ingress, Saturn's sign depends on the profile's ayanamsa."""
    by_sign: dict[Sign, list[str]] = {}
    for ayanamsa in Ayanamsa:
        sign = ephemeris.position(Graha.SATURN, now, Options(ayanamsa)).sign
        by_sign.setdefault(sign, []).append(ayanamsa.value)
    return _any(
        Q(ayanamsa__in=ayanamsas) & _has(Graha.MOON, "sign", int(moon))
        for saturn, ayanamsas in by_sign.items()
        for moon in Sign
        if (sade_sati.phase(moon, saturn) or "").startswith(passage)
    )


def _periods(level: int) -> Iterator[tuple[Graha, float, float]]:
    """Each one's lord, start and end, in years since the Ketu mahadasha began."""
    for major, years in YEARS.items():
        if level == 1:
            yield major, years_before(major), years_before(major) + years
        for minor in YEARS if level == 2 else ():
            start = years_before(major) + years * years_before(minor, major) / CYCLE_YEARS
            yield minor, start, start + years * YEARS[minor] / CYCLE_YEARS


def _years_to(moment: dt.datetime, year: DashaYear) -> float:
    return (moment - EPOCH) / dt.timedelta(days=year.days)


def _laps(start: float, length: float) -> Iterator[tuple[float, float]]:
    """A stretch of the cycle, twice if it runs over the cycle's end."""
    start %= CYCLE_YEARS
    yield start, start + length
    if start + length > CYCLE_YEARS:
        yield start - CYCLE_YEARS, start + length - CYCLE_YEARS


def _running(lord: Graha, level: int, now: dt.datetime) -> Q:
    """At whatever hour the birth was."""
    hers = [(start, end) for each, start, end in _periods(level) if each is lord]
    return _any(
        Q(dasha_year=year.value, dasha_least__gte=least, dasha_most__lt=most)
        for year in DashaYear
        for start, end in hers
        for least, most in _laps(start - _years_to(now, year), end - start)
    )


def _change(tokens: Sequence[Token], setting: Setting, words: Wording) -> Feature | None:
    """ "Dasha changes this quarter". Only a known time dates one."""
    dasha = next((each for each in tokens if each.kind == "dasha" and each.number < 3), None)
    if dasha is None or not any(_is(each, "changes") for each in tokens):
        return None
    timing = ("changes", "this", "next", "week", "soon", *_MONTHS)
    used = [t for t in tokens if t is dasha or _year(t) or any(_is(t, name) for name in timing)]
    first, after = _days(used, setting.today)
    start, end = (dt.datetime.combine(day, dt.time(), setting.clock) for day in (first, after))
    level = dasha.number or 2

    def within(year: DashaYear) -> Q:
        since, until = _years_to(start, year), _years_to(end, year)
        laps = (lap for _, at, _ in _periods(level) for lap in _laps(at - until, until - since))
        ranges = [Q(dasha_least__range=lap) for lap in laps]
        return Q(dasha_year=year.value) & Q(*ranges, _connector=Q.OR)

    dates = words.between(words.short_date(first), words.short_date(after - dt.timedelta(days=1)))
    label = _("a new %(period)s, %(dates)s") % {"period": words.level(level), "dates": dates}
    holds = Q(dasha_least=F("dasha_most")) & _any(map(within, DashaYear))
    return Feature(label, holds, used)


def _year(token: Token) -> int | None:
    is_year = token.kind == "number" and token.key.isdecimal()
    return int(token.key) if is_year and FIRST_YEAR <= int(token.key) <= LAST_YEAR else None


def _days(tokens: Sequence[Token], today: dt.date) -> tuple[dt.date, dt.date]:
    """The first day of the calendar's week, month, quarter or year, and the one after its last."""

    def says(name: str) -> bool:
        return any(_is(each, name) for each in tokens)

    if year := next(filter(None, map(_year, tokens)), None):
        return dt.date(year, 1, 1), dt.date(year + 1, 1, 1)
    if says("week"):
        monday = today + dt.timedelta(days=7 * says("next") - today.weekday())
        return monday, monday + dt.timedelta(days=7)
    for months in (count for name, count in _MONTHS.items() if says(name)):
        begun = ((today.year * 12 + today.month - 1) // months + says("next")) * months
        first, after = (dt.date(n // 12, n % 12 + 1, 1) for n in (begun, begun + months))
        return first, after
    return today, today + _SOON
