"""What is told of the almanac: a day's hours, a span's festivals, the days for an occasion."""

import datetime as dt
from collections.abc import Iterator, Sequence

from charts.jyotish.almanac.hours import CHOGHADIYAS, FAVOURED
from charts.jyotish.almanac.muhurta import Undertaking, ranked
from charts.jyotish.almanac.observances import CUSTOMS
from charts.language.wording import Wording
from charts.subjects import balas, eras, festivals, hours, muhurta
from charts.subjects.festivals import telling as of_festivals
from charts.subjects.muhurta import telling as of_muhurta
from chat.voices.model.facts.lines import Line, Rank, clauses, quoted, remark
from chat.voices.model.facts.telling import Telling

_MOST_DAYS = 6
_WITH_FASTS = dt.timedelta(days=62)


def of_day(telling: Telling) -> Iterator[Line]:
    """What a panchang holds beyond the five limbs."""
    cut = (hours.choghadiya, hours.hora)
    plain = [field for field in hours.SUBJECT.fields if field not in cut]
    yield from clauses(
        map(telling.dated, telling.every(*plain, *balas.SUBJECT.fields)), Rank.USEFUL
    )
    for name in sorted(FAVOURED.intersection(CHOGHADIYAS)):
        yield from clauses(map(telling.dated, telling.of(hours.choghadiya, name)), Rank.USEFUL)
    rest = telling.every(*eras.SUBJECT.fields, hours.hora)
    yield from clauses(map(telling.dated, rest), Rank.BACKGROUND)


def calendar(first: dt.date, last: dt.date, telling: Telling) -> Iterator[Line]:
    sheet, words = telling.sheet, telling.wording
    place = sheet.setting.place.name.partition(",")[0] if sheet.setting.place else ""
    yield remark(f"From {first} to {last}, in {quoted(place)}:")
    keys = tuple(k for k, it in CUSTOMS.items() if last - first <= _WITH_FASTS or not it.is_monthly)
    for kept in of_festivals.distinct(festivals.between(sheet, first, last, keys).one):
        name = of_festivals.name(words, kept.observance)
        times = "; ".join(of_festivals.times(Wording("en", words.clock), kept))
        yield Line(words.say("festivals.date.clause", label=name, it=kept), note=times)
    for eclipse in festivals.eclipses_between(sheet, first, last).one:
        sight = of_festivals.sight(Wording("en", words.clock), eclipse, "there")
        name = of_festivals.eclipse_name(words, eclipse)
        yield Line(
            words.say("festivals.date.clause", label=name, it=eclipse), note="; ".join(sight)
        )


def days_for(
    what: Undertaking, first: dt.date, last: dt.date, proposed: Sequence[dt.date], telling: Telling
) -> Iterator[Line]:
    sheet, words = telling.sheet, telling.wording
    english = Wording("en", words.clock)
    if what.occasion == "general":
        yield remark("These are general good days, with no rule for this undertaking. Say so.")
    if proposed:
        found = ranked([muhurta.judged(sheet, what, date).one for date in proposed])
    elif not (found := list(muhurta.found(sheet, what, first, last).one[:_MOST_DAYS])):
        why = "; ".join(of_muhurta.closures(sheet, english, what, first, last))
        yield remark(f"No day from {first} to {last} meets the rules: {why}.")
    for each in found:
        clause = words.say(
            f"muhurta.verdict.{of_muhurta.grade(each)}",
            day=each.date,
            occasion=words.say(f"muhurta.occasion.{what.occasion}"),
            hours=of_muhurta.hours(words, each),
        )
        yield Line(clause, note=of_muhurta.reasons(english, each))
