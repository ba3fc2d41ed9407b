"""Cuts an Indian address into its village, tehsil and district."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from charts.births.directory import OFFICE_KIND
from charts.births.lookup import Lookup
from charts.births.scan import USED
from charts.births.terms import FILLER, MAX_NAME_WORDS, MAX_WORDS, WORD, Term
from charts.births.text import LETTER, cue, name_key, pattern
from charts.births.villages import District

_DISTRICT_BEFORE = pattern(rf"{cue('district')}[ .:-]*$")
_DISTRICT_AFTER = pattern(rf" {cue('district')}")
_GENERIC = pattern(rf"(?:{cue('generic_place')}|{cue('direction')}|central|[\d ])+")
_BREAK = pattern(
    rf"[,;\n/:]| - |{cue('address_part')}|{cue('district')}|{cue('village')}|{cue('subdivision')}"
)
_TOKEN = re.compile(rf"[\d{LETTER}]+")


@dataclass(frozen=True, slots=True)
class NamedDistrict:
    districts: list[District]
    start: int
    end: int
    is_labelled: bool  # as a district, so that it is not the city of that name


def named_districts(text: str, regions: list[Term], index: Lookup) -> Iterator[NamedDistrict]:
    """Each run of words that names a district in the state given, the last and longest first."""
    words = list(_TOKEN.finditer(text))[:MAX_WORDS]
    for last in range(len(words) - 1, -1, -1):
        for first in range(max(0, last - MAX_NAME_WORDS + 1), last + 1):
            start, end = words[first].start(), words[last].end()
            if re.search(rf"[,\n{USED}]", text[start:end]):
                continue
            key, before = name_key(text[start:end]), text[:start][-20:]
            is_labelled = bool(_DISTRICT_BEFORE.search(before) or _DISTRICT_AFTER.match(text, end))
            is_state = any(term.start <= start < term.end for term in regions[-1:])
            # Delhi has districts called West and Central.
            is_vague = not regions and _GENERIC.fullmatch(text, start, end)
            if (is_state or is_vague or text[start:end].lower() in FILLER) and not is_labelled:
                continue
            found = index.villages.districts(key)
            if not found and is_labelled and not index.regions(key):
                found = index.villages.districts_spelt_like(key)
            others = [term for term in regions if not start <= term.start < end]
            if found := [each for each in found if is_within(each, others)]:
                yield NamedDistrict(found, start, end, is_labelled)
                break


def is_within(district: District, regions: list[Term]) -> bool:
    return all(term.regions & {district.region, "IN"} for term in regions)


def parts_of(text: str) -> list[str]:
    """The parts of the last stretch of `text` that no date or time interrupts."""
    stretch = OFFICE_KIND.sub(" ", text.rpartition(USED)[2][-200:])
    parts = (part.strip(" .()+&-") for part in _BREAK.split(stretch))
    parts = (part for part in parts if not _GENERIC.fullmatch(part))
    return [part for part in parts if any(w.lower() not in FILLER for w in WORD.findall(part))]


def spellings_of(part: str) -> Iterator[str]:
    """A part as it stands, and then without each everyday word around it: "born in Akole"."""
    words = part.split()
    yield part
    for end in (0, -1):
        while len(words) > 1 and (words[end].lower().strip(".") in FILLER or words[end].isdigit()):
            words.pop(end)
            yield " ".join(words)
