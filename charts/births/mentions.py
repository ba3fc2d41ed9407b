"""Whether a chat message offers birth details at all, and whose they are."""

import datetime as dt
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import reduce

from charts.births.chatter import without_chatter
from charts.births.clauses import BIRTH, Clause, ends_sentence, joined, split_clauses
from charts.births.dates import MAX_LENGTH, full_year, take_dates
from charts.births.details import SUBJECT, Details, read_details
from charts.births.persons import IsWord, Reference, as_typed, spoken_of
from charts.births.place import Place
from charts.births.places import PlaceIndex
from charts.births.runs import Run, find_runs
from charts.births.scan import Scan, tidy, with_digits
from charts.births.script import respelt
from charts.births.terms import content_words, names_a_place
from charts.births.text import END, LETTER, START, cue, pattern
from charts.person import circle_of

MAX_BIRTHS = 4
_NEAR_WORDS = 7
_STORY_WORDS = 25
_LONGEST_LEAD_IN = 110  # characters

_GAVE_BIRTH = pattern(cue("gave_birth"))
_DETAILS_BEGIN = pattern(rf"{cue('birth')}|\d(?!\d?(?: ?(?:yr|year|saal)|[:,] |$))")
_FOR_WHOM = pattern(
    rf"(?:(?:{cue('chart')}|details) (?:for|of|with)|(?:for|of|with|^|and) ?my) "
    rf"(?P<name>[{LETTER}]+){END}(?=[ :,-]*(?:\d|born|$))"
)
# The last word or two before the details: "girl first, Nithya 11 April".
# In "match my chart with Rahul 8 Dec 1995", the birth is not hers.
_WITH_A_NAME = re.compile(r"\bwith ([A-Z][a-z]+)[ ,:(]*$")
_LEAD_IN = pattern(
    rf"(?:^|[,.:;!।/\n-] ?|(?:{cue('introduction')}|{cue('name')}|{cue('pronoun')}|and|is) )"
    rf"(?P<name>[{LETTER}]{{3,}}(?: [{LETTER}]+)?)(?:'s)?(?: {cue('it_is')})?[ ,.:/(।-]*$"
)
_CAPITALISED = re.compile(
    r"(?<=[a-z,] )(?<!from )(?<! in )(?<! at )(?<! to )[A-Z][a-z]{2,}\b"
    r"|(?:^|(?<=[.!?] ))[A-Z][a-z]{2,}(?=[,.]| is | was | came |'s)"
)
_CORRECTION = pattern(rf"(?P<unknown>{cue('unknown')})|{cue('correction')}")
_ALTERNATIVE = pattern(f"{cue('or')}|{cue('correction')}")
SAME_TOWN = pattern(cue("same_town"))
_CHART = pattern(cue("chart"))
_HERSELF = ("self", "i")
_CHILD = Reference("other", "child")


@dataclass(frozen=True, slots=True)
class Mention:
    owner: Reference | None  # None where it names nobody
    name: str
    correction: bool
    text: str  # the part to hand to `read_birth`
    rest: str  # the message without any birth details; empty if it said nothing else
    says_birth: bool = False  # in so many words
    is_apart: bool = False  # the details stand in clauses of their own
    is_hinted: bool = False  # the owner is only whom the talk beside it was about
    lead_in: str = ""  # what was said on the way to the details
    is_exact: bool = False  # `text` is the details and nothing else
    is_scrap: bool = False  # a year or a town, with the rest to come

    @property
    def is_hers(self) -> bool:
        return self.owner is not None and self.owner.kind in _HERSELF


@dataclass(slots=True)
class _Group:
    """The clauses that describe one person."""

    owner: Reference | None = None
    clauses: list[Clause] = field(default_factory=list)
    has_date: bool = False
    is_hinted: bool = False
    talk: str = ""  # since the last birth


def find_mentions(
    text: str,
    places: PlaceIndex,
    *,
    today: dt.date,
    names: Collection[str] = (),
    is_word: IsWord | None = None,
) -> list[Mention]:
    """Every birth that the message gives, in order. See `spoken_of` for the last arguments."""
    clauses = split_clauses(text, places) if len(text) <= MAX_LENGTH else []
    if not any(clause.has_number or clause.kind == "birth" for clause in clauses):
        return []
    runs = (
        [run for run in find_runs(text, places, is_word) if _is_past(run, today)] if is_word else []
    )
    if runs and is_word:
        return _as_typed(_of_runs(text, runs[:MAX_BIRTHS], places, names, is_word), text)
    clauses = without_chatter(clauses, places, is_word) if is_word else clauses
    owners = [_owner(clause, names, is_word) for clause in clauses]
    groups = [
        group
        for group in _groups(clauses, owners, places)[: MAX_BIRTHS * 2]
        if _is_birth(group, clauses, read_details(joined(group.clauses), places), today)
    ][:MAX_BIRTHS]
    # A question stays in the rest even when the details were inside it.
    used = {id(clause) for group in groups for clause in group.clauses if clause.is_birth}
    rest = joined([clause for clause in clauses if id(clause) not in used])
    found = [_mention(group, rest, places, is_word, _is_story(clauses)) for group in groups]
    return _as_typed(found, text)


def _as_typed(mentions: list[Mention], text: str) -> list[Mention]:
    """Reading folds long vowels into short ones, and her town is read back from these words."""
    return [replace(each, text=respelt(each.text, text)) for each in mentions]


def _is_past(run: Run, today: dt.date) -> bool:
    """A day still to come is a plan, unless she says that it is a birth."""
    parts = take_dates(Scan(run.details))[0].readings[0] if take_dates(Scan(run.details)) else None
    if parts is None or parts.year is None or run.says_birth:
        return parts is not None
    day = (full_year(parts.year, today.year), parts.month or 0, parts.day or 0)
    return day[0] < today.year or (run.is_full and day <= (today.year, today.month, today.day))


def _of_runs(
    text: str, runs: list[Run], places: PlaceIndex, names: Collection[str], is_word: IsWord
) -> list[Mention]:
    clauses: list[Clause] = []
    told: dict[int, Run] = {}

    def sentence() -> int:
        return clauses[-1].sentence + ends_sentence(clauses[-1].raw.split()[-1]) if clauses else 0

    def add_talk(raw: str) -> None:
        first = sentence()
        for clause in without_chatter(split_clauses(raw, places), places, is_word):
            is_talk = clause.has_number or any(map(is_word, content_words(clause.text)))
            is_talk = is_talk and not spoken_of(clause.text, names, is_word).only_announces
            is_talk = (is_talk and clause.is_birth) or clause.kind == "question"
            kind = "talk" if is_talk else clause.kind
            clauses.append(replace(clause, kind=kind, sentence=first + clause.sentence))

    end = 0
    for run in runs:
        add_talk(text[end : run.start])
        raw, end = text[max(end, run.start) : run.end], run.end
        words = SAME_TOWN.sub("", with_digits(tidy(raw)))  # its "mine" owns nothing
        clauses.append(Clause(raw, words, sentence(), "birth" if run.says_birth else "detail"))
        told[id(clauses[-1])] = run
    add_talk(text[end:])
    owners = [_owner(clause, names, is_word) for clause in clauses]
    groups = [
        (group, told[id(clause)])
        for group in _groups(clauses, owners, places, told)
        for clause in group.clauses
        if id(clause) in told
    ]
    used = {id(clause) for group, _ in groups for clause in group.clauses}
    rest = joined([clause for clause in clauses if id(clause) not in used])
    return [
        _mention(group, rest, places, is_word, _is_story(clauses), run) for group, run in groups
    ]


def _mention(
    group: _Group,
    rest: str,
    places: PlaceIndex,
    is_word: IsWord | None,
    is_story: bool,
    run: Run | None = None,
) -> Mention:
    text, owner = joined(group.clauses), group.owner
    begins = _DETAILS_BEGIN.search(tidy(text))
    lead_in = f"{tidy(group.talk)} {tidy(text)[: begins.start() if begins else 0]}".strip()[
        -_LONGEST_LEAD_IN:
    ]
    name = owner.name if owner else ""
    name = name or (_name_in(lead_in, places, is_word, is_story) if is_word else "")
    if run:
        is_the_town = name and re.search(rf"{START}{re.escape(name)}{END}", run.details, re.I)
        name, owner = ("", owner and replace(owner, name="")) if is_the_town else (name, owner)
        text = run.details
    elif name:
        unnamed = re.sub(rf"{START}{re.escape(name)}(?:'s)?{END}", "", tidy(text), flags=re.I)
        # "My son, Pune, 3 May 2010" names no one, but "Anand, 3 May 2010, Pune" does.
        if names_a_place(name, places) and not names_a_place(unnamed, places):
            name, owner = "", owner and replace(owner, name="")
        else:
            text = unnamed
    name = as_typed(name, group.talk + joined(group.clauses))
    kinds = {clause.kind for clause in group.clauses}
    is_apart = not run.is_prose if run else kinds <= {"birth", "detail"}
    return Mention(
        owner,
        name,
        _corrects(group),
        text,
        rest,
        "birth" in kinds,
        is_apart,
        group.is_hinted,
        lead_in,
        run is not None,
    )


def _name_in(lead_in: str, places: PlaceIndex, is_word: IsWord, is_story: bool) -> str:
    """A strange word just before the details, or else the last one with a capital."""

    def could_name(word: str) -> bool:
        return bool(content_words(word)) and not is_word(word) and not spoken_of(word).tags

    if (found := _LEAD_IN.search(lead_in)) and could_name((words := found["name"].split())[0]):
        has_surname = len(words) > 1 and words[1].istitle() and could_name(words[1])
        is_handle = len(words) > 1 and "one" in spoken_of(words[1]).tags
        if (
            not is_handle
            and (words[0].istitle() or not is_story)
            and (len(words) == 1 or words[0].istitle() or not words[0].isascii())
        ):
            return " ".join(words[: 2 if has_surname else 1]).title()
    capitals = (word for word in _CAPITALISED.findall(lead_in) if could_name(word) and not is_story)
    return next((word for word in capitals if not names_a_place(word, places)), "")


def _owner(clause: Clause, names: Collection[str], is_word: IsWord | None) -> Reference | None:
    """Whose birth the clause speaks of: the last person before the details, or else the first."""
    text = clause.text
    if _GAVE_BIRTH.search(text):
        return _CHILD
    begins = _DETAILS_BEGIN.search(text)
    beside = _WITH_A_NAME.search(text[: begins.start()]) if begins and is_word else None
    if beside and is_word and not (is_word(beside[1]) or spoken_of(beside[1]).tags):
        return Reference("other", name=beside[1], start=beside.start(1), end=beside.end(1))
    people = [
        each
        for each in spoken_of(text, names, is_word).references
        if each.role != "witness" and _could_own(each, clause, has_details=bool(begins))
    ]
    before = [each for each in people if begins and each.start < begins.start()]
    others = [each for each in people if each.kind == "other"]
    if before:
        named = [each for each in before if each.kind == "other"]
        if named and before[-1].kind == "pronoun":
            return named[-1]
        return reduce(_fuller, named) if named and before[-1] is named[-1] else before[-1]
    for match in (*SUBJECT.finditer(text), *_FOR_WHOM.finditer(text)):
        name = match["name"]
        is_after_details = begins and begins.start() < match.start()  # "11:15 Ujjain ka janm"
        if content_words(name) and not (people or is_after_details or (is_word and is_word(name))):
            return Reference("other", name=name if name.istitle() else "")
    return next(iter(others + people), None)


def _could_own(person: Reference, clause: Clause, *, has_details: bool) -> bool:
    """A lone "girl" is the writer's gender, and "bhai" without "my" is a way to address us."""
    if person.role == "owner" and person.kind == "self" and has_details and not person.name:
        return _owns_a_birth(clause.text[person.end :])
    if person.kind != "other":
        return person.kind in (*_HERSELF, "pronoun") and not person.may_be_a_thing
    if person.role == "beside" and clause.kind == "birth" and not person.name:
        return not BIRTH.search(clause.text[: person.start])
    is_alone = len(clause.text.split()) == 1 and not (has_details or ":" in clause.text)
    return not (person.may_be_a_thing or (is_alone and person.relation in ("groom", "bride")))


def _owns_a_birth(after_my: str) -> bool:
    """ "My dob" does. "My sweetheart" is someone else, in a word that we may not know."""
    word = next(iter(after_my.split()), "").strip(",.:-")
    tags = spoken_of(word).tags
    is_of_birth = BIRTH.search(word) or word[:1].isdigit() or "announcing" in tags
    return "fellow" not in tags and bool(is_of_birth or tags or not content_words(word))


def _groups(
    clauses: list[Clause],
    owners: list[Reference | None],
    places: PlaceIndex,
    runs: Collection[int] = (),
) -> list[_Group]:
    """`runs` has the ids of the clauses that hold the details, if those are known."""
    groups: list[_Group] = []
    talked_of: Reference | None = None  # just before the details
    last_other: Reference | None = None
    talk, is_story = "", _is_story(clauses)
    for clause, owner in zip(clauses, owners, strict=True):
        if owner and owner.kind == "pronoun" and last_other and _agree(owner, last_other):
            owner = replace(last_other, end=owner.end)
        elif owner and owner.kind == "other" and not (last_other and owner.role == "hoped_for"):
            last_other = owner
        if owner and _is_far(owner, clause):
            talked_of, owner = (None if owner.kind in _HERSELF else owner), None
        has_date = clause.has_number and bool(take_dates(Scan(clause.raw)))
        has_date = id(clause) in runs if runs else has_date
        current = groups[-1] if groups else None
        if not clause.is_birth and not _holds_details(clause, current, has_date):
            is_her_turn = owner and owner.kind == "self" and spoken_of(clause.text).only_turns
            if owner and (is_her_turn or owner.kind not in _HERSELF):  # "Now mine."
                talked_of = owner
            talk += clause.raw
            continue
        is_next_run = runs and has_date and current and current.has_date
        if current is None or is_next_run or _starts_another(current, clause, owner, has_date):
            opening = _opening_of_next(current, places) if current and not owner else []
            current = _Group(clauses=opening, talk=talk)
            groups.append(current)
        if owner and (not current.owner or current.is_hinted or not current.has_date):
            current.owner, current.is_hinted = _fuller(current.owner, owner), False
        elif talked_of and not (current.owner or current.has_date):
            current.owner, current.is_hinted = talked_of, talked_of.kind not in _HERSELF
        # In a story, someone named a sentence earlier may be anyone in it.
        is_apart = current.clauses and current.clauses[-1].sentence != clause.sentence
        if is_story and has_date and not (owner or current.has_date) and is_apart:
            current.is_hinted = bool(current.owner)
            current.owner = (
                current.owner if current.owner and current.owner.kind != "pronoun" else None
            )
        current.clauses.append(clause)
        current.has_date = current.has_date or has_date
        talked_of, talk = None, ""
    return _with_later_owners(groups)


def _is_story(clauses: list[Clause]) -> bool:
    return sum(len(clause.text.split()) for clause in clauses) > _STORY_WORDS


def _is_far(owner: Reference, clause: Clause) -> bool:
    """In a story with no stops, the last person named need not be the one whose birth follows."""
    begins = _DETAILS_BEGIN.search(clause.text, owner.end) if owner.end else None
    return begins is not None and len(clause.text[owner.end : begins.start()].split()) > _NEAR_WORDS


def _agree(one: Reference, other: Reference) -> bool:
    return not one.gender or not other.gender or one.gender == other.gender


def _fuller(earlier: Reference | None, later: Reference) -> Reference:
    """One person from "my son" and "Aarav" in the next clause."""
    if not earlier or earlier.kind != "other" or later.kind != "other":
        return later
    if not later.relation:
        return replace(earlier, name=later.name)
    # "A proposal" says less than the "girl" before it, and "boy" less than "baby".
    is_vaguer = later.relation == "suitor" and earlier.relation in ("groom", "bride")
    if is_vaguer or (earlier.relation == "child" and later.relation in ("groom", "bride")):
        return replace(
            earlier, name=later.name or earlier.name, gender=later.gender or earlier.gender
        )
    return later


def _opening_of_next(group: _Group, places: PlaceIndex) -> list[Clause]:
    """Take back a name that came after one birth's town, and so belongs to the next."""
    *earlier, last = group.clauses
    is_placed = any(names_a_place(clause.text, places) for clause in earlier)
    if not is_placed or last.has_number or names_a_place(last.text, places):
        return []
    return [group.clauses.pop()]


def _with_later_owners(groups: list[_Group]) -> list[_Group]:
    """As in "2 Jan 1990, 6:15 pm, Pune. This is my husband"."""
    kept: list[_Group] = []
    for group in groups:
        last = kept[-1] if kept else None
        is_trailing = last and last.has_date and not any(c.has_number for c in group.clauses)
        if last and is_trailing and spoken_of(group.clauses[0].text).only_announces:
            if not last.owner or last.is_hinted:
                last.owner, last.is_hinted = group.owner, False
            last.clauses += group.clauses
        else:
            kept.append(group)
    return kept


def _holds_details(clause: Clause, current: _Group | None, has_date: bool) -> bool:
    """Whether a question has details inside it: "what is the lagna for 14 Aug 1995, 9 am"."""
    last = current.clauses[-1] if current else None
    goes_on = last is not None and last.kind == "question" and last.sentence == clause.sentence
    return clause.kind == "question" and (has_date or goes_on)


def _starts_another(
    current: _Group, clause: Clause, owner: Reference | None, has_date: bool
) -> bool:
    is_begun = any(each.has_number for each in current.clauses)
    # "My native Pune" and "his mother's place" go on with the same birth.
    is_aside = owner and not has_date and (owner.kind != "other" or owner.role == "beside")
    if owner and is_begun and not is_aside and not _is_same(owner, current.owner):
        return True
    is_alternative = _ALTERNATIVE.search(f"{current.clauses[-1].text[-12:]} {clause.text}")
    return has_date and current.has_date and not is_alternative


def _is_same(one: Reference, other: Reference | None) -> bool:
    if other is None or other.kind in _HERSELF:
        return one.kind in _HERSELF
    return (one.relation, one.nth) == (other.relation, other.nth) and one.name in ("", other.name)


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
        is_a_babys = group.owner and circle_of(group.owner.relation) == "child"
        is_past = all(
            (parts.month or 0, parts.day or 0) <= (today.month, today.day) for parts in readings
        )
        return is_full and (is_alone or bool(is_a_babys and is_past))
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
