"""What one clause leaves for the next, and one sentence for the next."""

from dataclasses import dataclass, replace

from charts.jyotish.terms import Graha
from guardrails.claims.claims import Claim, Dasha, Lord, Point, Star, Test
from guardrails.claims.parsing.phrase import NOTHING, Days, Phrase

# How many periods and transits a date with no subject of its own may reach back over.
_REACH = 4
_SUBJECTS = 2
_PLACES = 4


@dataclass(frozen=True, slots=True)
class Topic:
    """What "it" or "they" would mean."""

    each: tuple[tuple[Point, ...], ...] = ()  # for each thing meant, the points that it could be
    owner: str = ""  # empty if it was not said to be anyone's
    skies: tuple[str, ...] = ()  # empty if nothing said which

    def __bool__(self) -> bool:
        return bool(self.each)

    @property
    def points(self) -> tuple[Point, ...]:
        return tuple(point for each in self.each for point in each)


@dataclass(frozen=True, slots=True)
class Said:
    """Tests that a clause puts to a subject. Any one of them will do."""

    subject: Topic
    tests: tuple[Test, ...]
    words: Phrase
    at: int  # where in the clause, which decides whether a negation reaches it
    body: Phrase = NOTHING  # the subject as written, if it is in this clause
    denied: bool | None = None  # set where the position cannot tell
    is_unsaid: bool = False  # it names a lord, and leaves unsaid of what


@dataclass(frozen=True, slots=True)
class Section:
    """What a heading or a lead-in says of the lines under it."""

    cues: tuple[Phrase, ...] = ()
    topic: Topic = Topic()
    is_general: bool = False
    is_supposed: bool = False


@dataclass(frozen=True, slots=True)
class Asked:
    """What the question lends to the reply."""

    terms: frozenset[str] = frozenset()  # if it is about nobody's chart
    wanted: tuple[Phrase, ...] = ()  # the words that a bare answer would complete
    timed: tuple[Claim, ...] = ()  # the period whose dates it asks for
    vargas: tuple[str, ...] = ()
    days: tuple[Days, ...] = ()
    grahas: tuple[Point, ...] = ()
    at_birth: bool = False  # it is about a placement of hers, and names no time


@dataclass(slots=True)
class Context:
    """Every field is immutable, so that a shallow copy is a snapshot."""

    topic: Topic = Topic()  # the subject of the last clause that had one
    last: Topic = Topic()  # the thing named last, which "which" would mean
    subjects: tuple[Point, ...] = ()  # the last few grahas to be spoken of, however long ago
    nearby: tuple[Point, ...] = ()  # the grahas of this sentence
    recent: tuple[Point, ...] = ()  # the grahas of the last sentence that named any
    places: tuple[Point, ...] = ()  # the signs, houses and nakshatras named last
    trail: tuple[Point, ...] = ()  # the last few of them, the latest first
    stars: tuple[Point, ...] = ()  # the nakshatras named last, however long ago
    third_person: str = ""  # who "his" or "her" would be
    owner: str = "you"  # whose chart was spoken of last
    skies: tuple[str, ...] = ()  # the varga or the moving sky, if that was spoken of last
    varga: str = ""  # the one that "there" or "in that chart" would mean
    varga_age: int = 0  # sentences begun since it was last meant
    left_varga: bool = False  # something outside it was placed since, so "there" is that place
    announced: tuple[str, ...] = ()  # by "Let's turn to your transits", for the next sentence
    introduced: str = ""  # someone just brought up, whose "that chart" would be
    origin: Point | None = None  # where houses were last said to be counted from
    timed: Claim | None = None  # the period or transit that a bare date would belong to
    timeline: tuple[Claim, ...] = ()  # the last few of those, the latest first
    fresh: int = 0  # how many of them this sentence has named
    days: tuple[Days, ...] = ()  # the dates of this line, which may hold for all of it
    is_plain: bool = True  # this sentence denies, supposes and generalises nothing
    year: int = 0  # the last that was named
    at_birth: bool = False  # this sentence is about the birth chart, unless it says otherwise
    named: Claim | None = None  # the yoga or dosha that "it" would be
    after_period: bool = False  # the last period was brought in by "after"
    idle: int = 0  # sentences begun since one that named anything
    is_about_lords: bool = False  # this sentence speaks of lordship
    teaching: bool = False  # an earlier clause of this sentence was general teaching
    counted_from: Point | None = None  # what some house in this sentence is counted from
    periods: frozenset[str] = frozenset()  # the periods already placed in time
    placed: Topic = Topic()  # the body last placed, and the skies that it could have been in
    settled: tuple[str, ...] = ()  # the skies in which the last placement proved true
    is_about_bindus: bool = False  # so "points" are not a match's
    is_hedged: bool = False  # this paragraph tells what hangs on the hour of birth
    is_personal: bool = False  # the talk is of someone's chart
    proposed: Claim | None = None  # what a bare "yes" or "it isn't" would be answering
    question: Asked = Asked()
    heading: Section = Section()
    lead_in: Section | None = None
    in_item: bool = False  # a list item has begun and its line has not ended
    columns: tuple[tuple[Phrase, ...], ...] | None = None  # None outside a table

    def age(self) -> None:
        """Begin a sentence. A pronoun reaches back over one idle sentence at most."""
        self.idle += 1
        self.varga_age += 1
        if self.varga_age > 2:
            self.varga = ""
        self.teaching, self.counted_from, self.fresh = False, None, 0
        if self.idle > 2:
            self.topic, self.last, self.recent, self.places = self.section.topic, Topic(), (), ()
            self.timed = self.named = None

    def end_line(self, *, is_paragraph: bool) -> None:
        """A new paragraph may go on about the same graha, in another sky."""
        self.in_item, self.days = False, ()
        if is_paragraph:
            self.topic, self.placed = replace(self.topic, skies=()), Topic()
            self.settled, self.is_hedged = (), False

    def note_subjects(self, points: tuple[Point, ...]) -> None:
        grahas = (point for point in points if isinstance(point, Graha | Lord))
        self.subjects = tuple(dict.fromkeys((*grahas, *self.subjects)))[:_SUBJECTS]

    def note_places(self, places: tuple[Point, ...]) -> None:
        self.places = tuple(dict.fromkeys(places))
        self.trail = tuple(dict.fromkeys((*places, *self.trail)))[:_PLACES]
        self.stars = tuple(each for each in places if isinstance(each, Star)) or self.stars

    def time(self, claim: Claim) -> None:
        """Note a period or a transit."""
        earlier = (each for each in self.timeline if each.statement != claim.statement)
        self.timed, self.timeline = claim, (claim, *earlier)[:_REACH]
        self.fresh += 1

    @property
    def salient(self) -> tuple[Point, ...]:
        """The grahas that could be meant where the words do not say which."""
        headed = (point for point in self.section.topic.points if isinstance(point, Graha))
        return tuple(dict.fromkeys((*self.subjects, *headed, *self.question.grahas)))

    @property
    def is_about_dashas(self) -> bool:
        timed = (*self.timeline, *self.question.timed)
        is_headed = any(cue.kind in ("dasha", "period") for cue in self.section.cues)
        return is_headed or any(isinstance(each.statement, Dasha) for each in timed)

    @property
    def section(self) -> Section:
        return self.lead_in or self.heading
