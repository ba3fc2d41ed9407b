"""Everything that one stretch of text says about a birth, before any of it is judged."""

import re
from dataclasses import dataclass

from charts.births.address import find_place
from charts.births.agreement import locate, name_in
from charts.births.coordinates import point_of, search_coordinates
from charts.births.dates import DateText, take_dates, take_lone_years, take_weekday
from charts.births.place import Found, Place, Problem
from charts.births.places import PlaceIndex
from charts.births.rural import VILLAGE_CUE
from charts.births.scan import USED, Scan
from charts.births.terms import FILLER, OBSCURE_SCORE, WORD, content_words, names_a_place
from charts.births.text import LETTER, START, cue, name_key, pattern
from charts.births.times import NO_TIME, TimeText, take_clock, take_hints, take_offset, take_times
from charts.jyotish.birth import InvalidBirth

_GREETING = pattern(cue("greeting"))
_UNKNOWN = pattern(rf"{cue('unknown')}|{cue('time_word')}[ :=-]{{1,3}}(?:na|nil)(?= ?(?:[,.\n]|$))")
_NO_TIME = pattern(NO_TIME)
_TIME_WORD = pattern(rf"{cue('time_word')}|\bwhen\b")
_NOT_TIME = pattern(cue("not_time"))
_APPROXIMATE = pattern(rf"{cue('approximate')}|\dish|~")
_OPEN_ENDED = pattern(rf"{cue('open_ended')} \0|\0 {cue('than')} {cue('open_ended')}")
_MINUTES = pattern(rf"\d ?{cue('minutes')}")
_STRAY_NUMBER = pattern(
    rf"\0(?! {cue('generic_place')})[{LETTER} ]{{1,8}}[0-5]\d(?!\d| ?{cue('not_minutes')})"
)
_OTHER_CALENDAR = pattern(cue("other_calendar"))
_NIGHT_OF = pattern(cue("night_of"))
_NAME = pattern(rf"{cue('name')}[ :=-]{{1,3}}(?P<name>[{LETTER}. ]{{1,60}})")
_INTRODUCTION = pattern(rf"{cue('introduction')} (?P<name>[{LETTER} ]{{1,60}})")
SUBJECT = pattern(
    rf"{START}(?P<name>[{LETTER}]+)(?: (?:was|is) born| {cue('of')} {cue('birth')}"
    rf"|'s (?:{cue('birth')}|date|details|{cue('chart')}))"
)
_FULL_NAME = pattern(rf"[{LETTER}]+(?: {cue('surname')}){{1,2}}(?= ?[,\n(:-]| \d| {cue('birth')})")
_SENTENCE_END = re.compile(r"[.?!] |\n")
_CLAUSE_BREAK = re.compile(r"[,.;\n\0]")


@dataclass(frozen=True, slots=True)
class Details:
    dates: list[DateText]
    times: list[TimeText]
    hints: frozenset[str]  # "pm", "night" and the like
    place: Found
    bad_coordinates: str
    offset: str
    clock: str
    weekday: int | None
    name: str
    no_time: bool  # said in so many words
    shrug: bool  # "don't know", with no word on what
    approximate: bool
    open_ended: bool  # "before 6 am"
    night_of: bool  # "the night of 14 August"
    other_calendar: bool

    @property
    def has_strange_words(self) -> bool:
        """Whether words were left over that are not the name of any sizeable place."""
        result = self.place.result
        if isinstance(result, Place) or not result.typed:
            return False
        return not any(
            name_key(place.name) == name_key(result.typed) and place.population >= OBSCURE_SCORE
            for place in result.choices
        )

    @property
    def has_place(self) -> bool:
        return isinstance(self.place.result, Place) or bool(self.place.result.choices)


def read_details(text: str, places: PlaceIndex) -> Details:
    scan = Scan(_GREETING.sub("", text))
    name = _take_name(scan)
    offset, clock = take_offset(scan), take_clock(scan)
    point = search_coordinates(scan.text)
    if point:
        scan.use(point)
    dates = take_dates(scan)
    weekday = take_weekday(scan)
    needs_year = all(reading.year is None for date in dates for reading in date.readings)
    if needs_year:
        dates += take_lone_years(scan)
    undated = scan.text
    times = take_times(scan)
    open_ended = any(
        "\0" not in undated[m.start() : m.end()] for m in _OPEN_ENDED.finditer(scan.text)
    )
    # Minutes that no rule could place, as in "8 baje se 10 min pehle", may move the time.
    open_ended = any(scan.take(_MINUTES)) or open_ended
    # So may a number just after a bare hour, joined to it by a word that we don't know.
    if not any(time.minute or time.shift or time.half for time in times):
        open_ended = open_ended or any(
            undated[match.start()] != "\0" for match in _STRAY_NUMBER.finditer(scan.text)
        )
    hints = take_hints(scan)
    # A year that nothing explains may be a second opinion, so it is asked about.
    dates += take_lone_years(scan)
    no_time = not times and take_no_time(scan)
    doubts = [_clause_around(match) for match in scan.take(_UNKNOWN)]
    other_calendar = any(scan.take(_OTHER_CALENDAR))
    place, bad_coordinates = find_place(scan.text, places), ""
    if point:
        try:
            place = _typed_point(point, scan.text, places)
        except InvalidBirth:
            place, bad_coordinates = Found(Problem("invalid", point[0])), point[0]
    return Details(
        dates=dates,
        times=times,
        hints=hints,
        place=place,
        bad_coordinates=bad_coordinates,
        offset=offset,
        clock=clock,
        weekday=weekday,
        name=name,
        no_time=no_time or any(_TIME_WORD.search(doubt) for doubt in doubts),
        shrug=any(not _NOT_TIME.search(doubt) and _is_bare(doubt) for doubt in doubts),
        approximate=bool(doubts or _APPROXIMATE.search(scan.whole)),
        open_ended=open_ended,
        night_of=bool(_NIGHT_OF.search(scan.whole)),
        other_calendar=other_calendar,
    )


def take_no_time(scan: Scan) -> bool:
    """Whether it says, in whatever words, that the time is not known."""
    return any(scan.take(_NO_TIME))


def _typed_point(match: re.Match[str], left_over: str, places: PlaceIndex) -> Found:
    """The point, under the name that stands next to it. Words further off may be anything."""
    point = point_of(match)
    before, after = left_over[: match.start()], left_over[match.end() :]
    sides = [before.rpartition(USED)[2], _SENTENCE_END.split(after.partition(USED)[0])[0]]
    for side in sides:
        name, is_village = name_in(side), bool(VILLAGE_CUE.search(side))
        is_name = name[:1].isupper() or names_a_place(name, places)
        if name and (is_village or is_name or places.villages.named(name_key(name))):
            return locate(point.lat, point.lon, name[:100], places, is_village=is_village)
    name = name_in(left_over.replace(USED, ",")) if names_a_place(left_over, places) else ""
    far = locate(point.lat, point.lon, name[:100], places)
    return locate(point.lat, point.lon, "", places) if isinstance(far.result, Place) else far


def _take_name(scan: Scan) -> str:
    for rule in (_NAME, _INTRODUCTION):
        for match in rule.finditer(scan.text):
            words: list[re.Match[str]] = []
            for word in WORD.finditer(scan.text, *match.span("name")):
                is_name = rule is _NAME or word[0].istitle()
                if word[0].lower() in FILLER or not is_name or len(words) == 3:
                    break
                words.append(word)
            for word in words:
                scan.use(word)
            if words:
                return " ".join(word[0] for word in words)
    if full_name := _FULL_NAME.match(scan.text):  # "Sagar Jain" is no town
        scan.use(full_name)
        return full_name[0]
    for match in SUBJECT.finditer(scan.text):  # "Anand was born"
        subject = WORD.match(scan.text, match.start())
        ends_details = re.search(r"\d[^,.;\n]*$", scan.text[: match.start()][-30:])
        if subject and content_words(match["name"]) and not ends_details:
            scan.use(subject)
            return match["name"] if match["name"].istitle() else ""
    return ""


def _clause_around(match: re.Match[str]) -> str:
    before = _CLAUSE_BREAK.split(match.string[: match.start()][-60:])[-1]
    after = _CLAUSE_BREAK.split(match.string[match.end() :][:60])[0]
    return before + match[0] + after


def _is_bare(clause: str) -> bool:
    return not content_words(_UNKNOWN.sub("", clause))
