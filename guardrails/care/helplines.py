"""The numbers to call, by country, and making them callable where they are shown."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from charts.language.messages import read

HOME_COUNTRY = "IN"
_NUMBER = re.compile(r"\d+(?:[ -]\d+)*")
_HELPLINES = read(Path(__file__).with_name("helplines.toml"))


def is_known(country: str) -> bool:
    return country.upper() in _countries()


def numbers_for(country: str) -> Mapping[str, str]:
    return _countries()[country.upper() if is_known(country) else HOME_COUNTRY]


def linked(markdown: str) -> str:
    """The same Markdown with each helpline number as a `tel:` link."""

    def link(number: re.Match[str]) -> str:
        return f"[{number[0]}](tel:{re.sub(r'[ -]', '', number[0])})"

    lines = markdown.split("\n")
    return "\n".join(_known().sub(link, line) if _offered(line) else line for line in lines)


def lacks_emergency_number(reply: str) -> bool:
    """Whether it gives the women's line, which not every state runs, with nothing behind it."""
    offered = {number for line in reply.split("\n") for number in _offered(line)}
    home = numbers_for(HOME_COUNTRY)
    return home["women"] in offered and home["emergency"] not in offered


def _offered(line: str) -> list[str]:
    """112 can also be a degree or a count of days, so it must be in bold or in talk of calling."""
    found = _known().findall(line)
    calling = re.search(_HELPLINES["calling"], line, re.IGNORECASE)
    is_offer = calling or any(f"**{number}**" in line for number in found)
    return found if is_offer and "`" not in line else []


@cache
def _known() -> re.Pattern[str]:
    entries = (entry for numbers in _countries().values() for entry in numbers.values())
    numbers = "|".join(sorted({number for entry in entries for number in _NUMBER.findall(entry)}))
    return re.compile(rf"(?<![\w\[₹$-])(?<!\d[.,])(?<!tel:)(?:{numbers})(?![\w\]°%]|[.,-]\d)")


@cache
def _countries() -> dict[str, dict[str, str]]:
    return {code: numbers for code, numbers in _HELPLINES.items() if isinstance(numbers, dict)}
