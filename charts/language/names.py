"""What the engine's values, dates and times are called in one language."""

import datetime as dt
from collections.abc import Iterable
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import parse_pattern
from babel.lists import format_list

from charts.jyotish.options import Options
from charts.jyotish.terms import Sign
from charts.language.messages import LANGUAGES, messages
from charts.language.spelling import letters, shortened

_locale = cache(Locale.parse)


class Names:
    """An instant is dated and timed on `clock`, so that no caller has a zone to forget."""

    def __init__(self, lang: str = "en", clock: dt.tzinfo = dt.UTC) -> None:
        self.lang, self.clock = lang, clock
        self.messages = messages(lang)
        self._locale = _locale(self.messages["locale.code"])

    def term(self, key: str) -> str:
        """A graha, dignity, yoga, koota, phase, option or varga ("d9")."""
        return str(self.messages[f"term.{key}"])

    def meaning(self, key: str) -> str:
        """A few plain words for a term."""
        return str(self.messages[f"meaning.{key}"])

    def short(self, key: str) -> str:
        """The label of a graha or the lagna in a drawing."""
        return str(self.messages[f"short.{key}"])

    def sign(self, sign: Sign) -> str:
        return self._listed("signs", sign - 1)

    def nakshatra(self, number: int) -> str:
        return self._listed("nakshatras", number - 1)

    def ordinal(self, house: int) -> str:
        return self._listed("ordinals", house - 1)

    def tithi(self, number: int) -> str:
        if number % 15 == 0:
            return self._listed("tithis", 13 + number // 15)
        return f"{self._listed('pakshas', number // 15)} {self._listed('tithis', number % 15 - 1)}"

    def karana(self, number: int) -> str:
        # Seven karanas repeat between one fixed at the start and three at the end.
        index = 0 if number == 1 else number - 50 if number > 57 else (number - 2) % 7 + 1
        return self._listed("karanas", index)

    def nitya_yoga(self, number: int) -> str:
        return self._listed("nitya_yogas", number - 1)

    def vara(self, number: int) -> str:
        return self._listed("varas", number)

    def short_vara(self, number: int) -> str:
        return str(self._locale.days["format"]["abbreviated"][(number - 1) % 7])

    def lunar_month(self, number: int) -> str:
        return self._listed("lunar_months", number - 1)

    def level(self, number: int) -> str:
        """Of a dasha: 1 is the mahadasha."""
        return self._listed("levels", number - 1)

    def varga(self, division: int) -> str:
        return f"{self.term(f'd{division}')} (D{division})"

    def date(self, day: dt.date) -> str:
        return self._patterned("date", day)

    def short_date(self, day: dt.date) -> str:
        return self._patterned("short_date", day)

    def month(self, day: dt.date) -> str:
        return self._patterned("month", day)

    def month_name(self, month: int) -> str:
        return str(self._locale.months["format"]["wide"][month])

    def short_month(self, day: dt.date) -> str:
        return str(self._locale.months["format"]["abbreviated"][day.month])

    def weekday(self, day: dt.date) -> str:
        return str(self._locale.days["format"]["wide"][day.weekday()])

    def time(self, moment: dt.datetime | dt.time, *, seconds: bool = False) -> str:
        """Asked for seconds, it shows them unless they are zero."""
        if seconds and moment.second:
            return self._patterned("seconds", moment)
        # On the very second, CLDR has "noon 12:00" and "midnight 12:00".
        return self._patterned("time", moment.replace(second=1))

    def time_on(self, instant: dt.datetime, day: dt.date) -> str:
        """With its date, if that is another."""
        time = self.time(instant)
        is_same = instant.astimezone(self.clock).date() == day
        return time if is_same else f"{time}, {self.short_date(instant)}"

    def join(self, words: Iterable[str], conjunction: Literal["and", "or"] = "and") -> str:
        if len(words := list(words)) == 1:
            return words[0]
        return format_list(words, "or" if conjunction == "or" else "standard", self._locale)

    def between(self, first: str, last: str) -> str:
        if first == last:
            return first
        return str(self.messages["grammar.between"]).format(first=first, last=last)

    def months(self, first: dt.date, last: dt.date) -> str:
        """The year is given once if it is the same."""
        is_one_year = first.year == last.year and first.month != last.month
        start = self.month_name(first.month) if is_one_year else self.month(first)
        return self.between(start, self.month(last))

    def conventions(self, options: Options) -> str:
        always = self.term("conventions").format(
            ayanamsa=self.term(options.ayanamsa),
            node=self.term(options.node),
            dasha_year=self.term(options.dasha_year),
        )
        return ", ".join([always, *map(self.term, options.rarer)])

    def _listed(self, name: str, index: int) -> str:
        return str(self.messages[f"names.{name}"][index])

    def _patterned(self, pattern: str, value: dt.date | dt.time) -> str:
        if isinstance(value, dt.datetime):
            value = value.astimezone(self.clock)
        return parse_pattern(self.messages[f"locale.{pattern}"]).apply(value, self._locale)


def number_named(kind: str, word: str) -> int | None:
    """Which of a subject's own list, in any language, a word is the name of."""
    return _numbers(kind).get(shortened(letters(word)))


@cache
def _numbers(kind: str) -> dict[str, int]:
    lists = (enumerate(messages(lang).get(f"names.{kind}", ()), 1) for lang in LANGUAGES)
    return {shortened(letters(name)): number for each in lists for number, name in each}


def degrees(value: float) -> str:
    """Degrees and minutes, truncated so that the end of a sign never prints as 30°."""
    whole, minutes = divmod(int(value * 60), 60)
    return f"{whole}°{minutes:02}′"
