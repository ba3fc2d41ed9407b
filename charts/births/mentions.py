"""Whether a chat message offers birth details at all, and whose they are."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Literal

from charts.births.clauses import Clause, joined, split_clauses
from charts.births.dates import MAX_LENGTH, full_year, take_dates
from charts.births.details import SUBJECT, Details, read_details
from charts.births.place import Place
from charts.births.places import PlaceIndex
from charts.births.scan import Scan
from charts.births.terms import content_words
from charts.births.text import END, LETTER, START, any_of, cue, meanings, pattern

MAX_BIRTHS = 4
SELF = "self"

_RELATIONS = meanings("relations")
_RELATION = pattern(
    rf"(?:(?P<my>{cue('possessive')} (?:[{LETTER}]+ )?)|^(?:{cue('also')} )?(?:the )?"
    rf"|{START}(?:for|of|with) (?:a |the )?)"
    rf"(?P<relation>{any_of(_RELATIONS)})(?:'?s)?(?P<bystander> {cue('bystander')}(?! of))?"
)
_SELF = pattern(rf"{cue('self')}|^me\b")
_PRONOUN = pattern(cue("pronoun"))
_GAVE_BIRTH = pattern(cue("gave_birth"))
_FOR_WHOM = pattern(
    rf"(?:(?:{cue('chart')}|details) (?:for|of|with)|(?:for|of|with|^|and) ?my) "
    rf"(?P<name>[{LETTER}]+){END}(?=[ :,-]*(?:\d|born|$))"
)
_POINTING = pattern(rf"^[ (-]*{cue('pointing')} ")
_CORRECTION = pattern(rf"(?P<unknown>{cue('unknown')})|{cue('correction')}")
_ALTERNATIVE = pattern(f"{cue('or')}|{cue('correction')}")
_CHART = pattern(cue("chart"))
_GENDERS = ("groom", "bride")


@dataclass(frozen=True, slots=True)
class Mention:
    whose: Literal["self", "other"]
    relation: str  # "husband", "partner", a name, or "someone"; empty for self
    correction: bool
    text: str  # the part to hand to `read_birth`
    rest: str  # the message without any birth details; empty if it said nothing else


@dataclass(slots=True)
class _Group:
    """The clauses that describe one person."""

    owner: str
    clauses: list[Clause] = field(default_factory=list)
    has_date: bool = False


def find_mention(text: str, places: PlaceIndex, *, today: dt.date) -> Mention | None:
    """The writer's own birth if the message gives it, or else the first that it gives."""
    mentions = find_mentions(text, places, today=today)
    return min(mentions, key=lambda mention: mention.whose != "self", default=None)


def find_mentions(text: str, places: PlaceIndex, *, today: dt.date) -> list[Mention]:
    """Every birth that the message gives, in order."""
    clauses = split_clauses(text, places) if len(text) <= MAX_LENGTH else []
    groups = [
        group
        for group in _groups(clauses)[: MAX_BIRTHS * 2]
        if _is_birth(group, clauses, read_details(joined(group.clauses), places), today)
    ][:MAX_BIRTHS]
    # A question stays in the rest even when the details were inside it.
    used = {id(clause) for group in groups for clause in group.clauses if clause.is_birth}
    rest = joined([clause for clause in clauses if id(clause) not in used])
    mentions = []
    for position, group in enumerate(groups):
        # Of two births with no word on whose, only the first can be the writer's.
        owner = group.owner or ("someone" if position else SELF)
        whose: Literal["self", "other"] = "self" if owner == SELF else "other"
        relation = "" if owner == SELF else owner
        mentions.append(Mention(whose, relation, _corrects(group), joined(group.clauses), rest))
    return mentions


def _owner(clause: Clause, last_other: str) -> str:
    """Whose birth the clause speaks of; empty if it doesn't say."""
    text = clause.text
    if _GAVE_BIRTH.search(text):
        return "child"
    myself = [match.start() for match in _SELF.finditer(text)]
    for match in _RELATION.finditer(text):
        # In "my mother thinks that I was born", the later person is the one born.
        is_overtaken = clause.kind == "birth" and any(at >= match.end() for at in myself)
        if not (match["bystander"] or is_overtaken or _is_no_relative(match, text)):
            return _RELATIONS[match["relation"].lower()]
    for match in (*SUBJECT.finditer(text), *_FOR_WHOM.finditer(text)):
        if content_words(match["name"]):
            return match["name"]
    pronoun = _PRONOUN.search(text)
    if pronoun and not (myself and clause.kind == "birth"):
        return last_other or "someone"
    return SELF if myself else ""


def _is_no_relative(match: re.Match[str], text: str) -> bool:
    """A lone "girl" is the writer's gender, and "bhai" without "my" is a way to address us."""
    word = match["relation"].lower()
    is_gender = _RELATIONS[word] in _GENDERS and match[0] == text.strip(" ,.")
    return not match["my"] and (word == "bhai" or is_gender)


def _groups(clauses: list[Clause]) -> list[_Group]:
    groups: list[_Group] = []
    subject = ""  # whom the talk just before the details was about
    last_other = ""
    for clause in clauses:
        owner = _owner(clause, last_other)
        if owner not in ("", SELF):
            last_other = owner
        has_date = clause.has_number and bool(take_dates(Scan(clause.raw)))
        current = groups[-1] if groups else None
        if not clause.is_birth and not _holds_details(clause, current, has_date):
            subject = owner or subject
            continue
        if current and owner and not current.owner and _points_back(clause):
            current.owner = owner
        if current is None or _starts_another(current, clause, owner, has_date):
            current = _Group(owner or subject)
            groups.append(current)
        current.owner = current.owner or owner or ("" if current.has_date else subject)
        current.clauses.append(clause)
        current.has_date = current.has_date or has_date
        subject = ""
    return groups


def _holds_details(clause: Clause, current: _Group | None, has_date: bool) -> bool:
    """Whether a question has details inside it: "what is the lagna for 14 Aug 1995, 9 am"."""
    last = current.clauses[-1] if current else None
    goes_on = last is not None and last.kind == "question" and last.sentence == clause.sentence
    return clause.kind == "question" and (has_date or goes_on)


def _points_back(clause: Clause) -> bool:
    """As in "14 Aug 1995, 9:30 am, Pune. That's my son."."""
    return not clause.has_number and bool(_POINTING.match(clause.text))


def _starts_another(current: _Group, clause: Clause, owner: str, has_date: bool) -> bool:
    if owner and owner != (current.owner or SELF):
        return True
    is_alternative = _ALTERNATIVE.search(f"{current.clauses[-1].text[-12:]} {clause.text}")
    return has_date and current.has_date and not is_alternative


def _corrects(group: _Group) -> bool:
    text = " ".join(clause.text for clause in group.clauses)
    return any(not match["unknown"] for match in _CORRECTION.finditer(text))


def _is_birth(group: _Group, message: list[Clause], details: Details, today: dt.date) -> bool:
    has_time = bool(details.times) or details.no_time
    if any(clause.kind == "birth" for clause in group.clauses):
        return bool(details.dates) or has_time or isinstance(details.place.result, Place)
    sentences = {clause.sentence for clause in group.clauses}
    around = {clause.kind for clause in message if clause.sentence in sentences}
    readings = [parts for date in details.dates for parts in date.readings]
    years = [full_year(parts.year, today.year) for parts in readings if parts.year is not None]
    is_whole = any(parts.day is not None for parts in readings) and bool(years)
    is_full = is_whole and has_time and details.has_place
    if "almanac" in around or (
        "event" in around and not (is_full and _event_is_apart(group, message))
    ):
        return False
    is_alone = all(clause.is_birth for clause in message)
    if is_whole and years[0] >= today.year:
        # A day still to come, or just gone, is far more often a plan than a birth.
        return is_full and is_alone
    if any(clause.kind == "question" for clause in group.clauses):
        asks_chart = any(_CHART.search(clause.text) for clause in message)
        return is_full or (is_whole and asks_chart and (has_time or details.has_place))
    if is_whole and (has_time or isinstance(details.place.result, Place)):
        return True
    # With no word of birth, anything less counts only if the message says nothing more.
    is_bare = not details.has_strange_words
    if _corrects(group):
        has_value = bool(details.dates or details.times) or details.has_place
        return has_value and is_bare and around == {"detail"}
    return is_whole and is_bare and is_alone


def _event_is_apart(group: _Group, message: list[Clause]) -> bool:
    """Whether the event is told in a clause of its own: "..., Mumbai, got married in 2019"."""
    position = message.index(group.clauses[-1])
    return group.clauses[-1].raw.rstrip().endswith(",") and any(
        clause.kind == "event" for clause in message[position:]
    )
