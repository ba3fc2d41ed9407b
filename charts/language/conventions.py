"""The conventions that a question asks for, or under which a sentence speaks."""

from dataclasses import replace
from functools import cache

from charts.jyotish.options import Ayanamsa, DashaYear, Node, Options
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from charts.language.words import word_lists

Convention = Ayanamsa | Node | DashaYear

FIELDS: dict[type, str] = {Ayanamsa: "ayanamsa", Node: "node", DashaYear: "dasha_year"}
CONVENTIONS: dict[str, Convention] = {
    each.value: each for kind in (Ayanamsa, Node, DashaYear) for each in kind
}


def named_in(text: str) -> list[Convention]:
    folded = fold(text)
    return [each for key, each in CONVENTIONS.items() if _patterns(key, False).found_in(folded)]


def supposed_by(sentence: str) -> list[Convention]:
    """Those that it opens with, as in "With the Raman ayanamsa, ...". Any other is a mention."""
    opening = fold(sentence[:80])
    return [each for key, each in CONVENTIONS.items() if _patterns(key, True).found_in(opening)]


def without_opening(sentence: str) -> str:
    """What it says under its convention, whose name might be taken for a school that we lack."""
    opening, _, rest = sentence.partition(",")
    left = (_patterns(key, True).removed_from(fold(opening)) for key in CONVENTIONS)
    return rest if "_" in left else sentence


def under(options: Options, *conventions: Convention) -> Options:
    for each in conventions:
        options = replace(options, **{FIELDS[type(each)]: each})  # type: ignore[arg-type]
    return options


@cache
def _patterns(key: str, opening: bool) -> Patterns:
    words = word_lists("conventions")
    names = words["names"].get(key, [])
    if not opening:
        return Patterns([*names, *words["loosely"].get(key, [])])
    return Patterns(f"^ {frame.format(name)}" for frame in words["frames"] for name in names)
