"""A place that was typed in an Indian script keeps that spelling in its label."""

import re
from dataclasses import replace

from charts.births.lookup import Lookup
from charts.births.place import Found, Place
from charts.births.text import load, name_key, sound_key
from charts.language.spelling import INDIC, plain
from charts.language.words import listed

_WORD = re.compile(f"[{INDIC}\u200c\u200d]+")
_DEVANAGARI = re.compile("[\u0900-\u097f]")
_MOST_WORDS = 60
_LONGEST_NAME = 3  # words


def found_as_written(found: Found, text: str, index: Lookup) -> Found:
    result = found.result
    if isinstance(result, Place):
        return replace(found, result=as_written(result, text, index))
    choices = tuple(as_written(place, text, index) for place in result.choices)
    return replace(found, result=replace(result, choices=choices))


def as_written(place: Place, text: str, index: Lookup) -> Place:
    """`text` is as typed. The index's name stays beside hers, to show how hers was read."""
    words = _WORD.findall(text.replace("।", " "))[:_MOST_WORDS] if place.id else []
    for length in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            name = " ".join(words[start : start + length])
            if _names(name_key(name), place, index):
                regions = [place.state, place.country]
                if _DEVANAGARI.match(name):
                    regions = [_in_devanagari(region) for region in regions]
                parts = (f"{name} ({place.name})", place.district, *regions)
                return replace(place, written=", ".join(filter(None, parts)))
    return place


def respelt(name: str, text: str) -> str:
    """A name that `plain` has folded, in the spelling that `text` has."""
    spelt = {plain(word): word for word in _WORD.findall(text)}
    return _WORD.sub(lambda word: spelt.get(word[0], word[0]), name)


def _names(key: str, place: Place, index: Lookup) -> bool:
    if place.district:
        return sound_key(key) == sound_key(name_key(place.name))
    return any(town.place == place for town in index.named(key))


def _in_devanagari(region: str) -> str:
    ours = load("regions")
    listings = [ours["countries"]["IN"]] if region == "India" else []
    listings += [text for text in ours["states"].values() if text.startswith(f"{region},")]
    names = [name for text in listings for name in listed(text) if _DEVANAGARI.match(name)]
    # An abbreviation may be listed first.
    return next((name for name in names if " " in name), names[0] if names else region)
