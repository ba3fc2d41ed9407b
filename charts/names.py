"""What the engine's values are called, in English, Hindi and Hinglish."""

import datetime as dt
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from charts.jyotish.options import Options
from charts.jyotish.rule import Rule
from charts.jyotish.terms import Sign


class Names:
    def __init__(self, own: dict[str, Any], english: dict[str, Any]) -> None:
        merged = english | own
        self._lists: dict[str, list[str]] = {k: v for k, v in merged.items() if isinstance(v, list)}
        self._terms: dict[str, str] = english["terms"] | own["terms"]
        self._short: dict[str, str] = merged["short"]
        self._rules: dict[str, str] = merged["rules"]

    def term(self, key: str) -> str:
        """A graha, dignity, yoga, koota, phase, option or varga ("d9")."""
        return self._terms[key]

    def short(self, key: str) -> str:
        """The label of a graha or the lagna in a drawing."""
        return self._short[key]

    def sign(self, sign: Sign) -> str:
        return self._lists["signs"][sign - 1]

    def nakshatra(self, number: int) -> str:
        return self._lists["nakshatras"][number - 1]

    def ordinal(self, house: int) -> str:
        return self._lists["ordinals"][house - 1]

    def tithi(self, number: int) -> str:
        if number % 15 == 0:
            return self._lists["tithis"][13 + number // 15]
        return f"{self._lists['pakshas'][number // 15]} {self._lists['tithis'][number % 15 - 1]}"

    def karana(self, number: int) -> str:
        # Seven karanas repeat between one fixed at the start and three at the end.
        index = 0 if number == 1 else number - 50 if number > 57 else (number - 2) % 7 + 1
        return self._lists["karanas"][index]

    def nitya_yoga(self, number: int) -> str:
        return self._lists["nitya_yogas"][number - 1]

    def vara(self, number: int) -> str:
        return self._lists["varas"][number]

    def lunar_month(self, number: int) -> str:
        return self._lists["lunar_months"][number - 1]

    def month(self, date: dt.date) -> str:
        return f"{self._lists['months'][date.month - 1]} {date.year}"

    def date(self, date: dt.date) -> str:
        return f"{date.day} {self.month(date)}"

    def join(self, words: Iterable[str], conjunction: str = "and") -> str:
        *most, last = words
        return f"{', '.join(most)} {self.term(conjunction)} {last}" if most else last

    def conventions(self, options: Options) -> str:
        return self.term("conventions").format(
            ayanamsa=self.term(options.ayanamsa),
            node=self.term(options.node),
            dasha_year=self.term(options.dasha_year),
        )

    def rule(self, rule: Rule) -> str:
        grahas = [self.term(graha) for graha in rule.grahas]
        return self._rules[rule.key].format(
            g=grahas,
            h=[self.ordinal(house) for house in rule.houses],
            s=[self.sign(sign) for sign in rule.signs],
            all=self.join(grahas) if grahas else "",
        )


@cache
def names(lang: str = "en") -> Names:
    data = tomllib.loads((Path(__file__).parent / "data/names.toml").read_text(encoding="utf-8"))
    return Names(data[lang], data["en"])


def degrees(value: float) -> str:
    """Degrees and minutes, truncated so that the end of a sign never prints as 30°."""
    whole, minutes = divmod(int(value * 60), 60)
    return f"{whole}°{minutes:02}′"
