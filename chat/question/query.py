"""One thing asked, and the rules that give it a kind."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from charts.language.messages import read
from chat.question import labels
from chat.question.cues import Cues, completed
from chat.question.words import DATA

# Kinds of query
EASILY_SET_OFF = (
    *("today", "outlook", "overview", "reading", "term"),
    *("timing", "decide", "muhurta", "remedy"),
)
OF_A_DAY = (
    *("today", "outlook", "panchang", "transit", "sky", "sky_retrograde", "dasha", "reading"),
    *("called_sky", "hours", "balas", "festival", "festivals", "muhurta"),
)
# Cues
ASKING = ("what", "which", "how", "when", "where", "why", "yes_no", "future", "decide", "define")
DATES = ("date", "day", "month", "year", "age")
FACETS = ("zodiac", "nakshatra", "pada", "degree", "dignity", "combust", "retrograde")
_RULES = read(DATA / "rules.toml")


@dataclass(frozen=True, slots=True)
class Query:
    kind: str
    cues: Cues = field(default_factory=Cues)

    @property
    def subject(self) -> str:
        """Empty for small talk."""
        return _kinds()[self.kind][0]

    @property
    def act(self) -> str:
        """As it was heard, or else the first that such a query answers."""
        answered = (labels.ACT_OF[move] for move in moves_answered_by(self.kind))
        usual = labels.TABLES["acts"].get(self.kind) or next(answered, "talk")
        return next(iter(self.cues.values("act")), usual)

    @property
    def area(self) -> str | None:
        return next(iter(self.cues.values("area")), None)

    @property
    def has_answer(self) -> bool:
        """Whether its reply says something of a chart or a day that is worth summing up."""
        return self.act not in ("talk", "share", "explain") and self.kind != "unsupported"

    @property
    def is_remark(self) -> bool:
        """Whether a passing word set it off, as in "my exam is tomorrow" or "we won last year"."""
        cues = self.cues
        dated = cues.any(*DATES) and cues.any("my", "topic")
        tells = dated or cues.any("stray", "i", "past")
        return self.kind in EASILY_SET_OFF and tells and not cues.any(*ASKING)

    @property
    def about_other(self) -> bool:
        """Whether it is about the second person's chart."""
        if self.kind in ("reading", "timing", "overview"):
            patterns = (
                "other !my",
                "spouse chart !future !topic",
                "relative:owner",
                "relative chart",
                "spouse:owner !future !topic:love",
            )
            return any(map(self.cues.fit, patterns))
        return self.cues.any("other", "spouse", "relative") and _kinds()[self.kind][1] == "chart"

    @property
    def needs_chart(self) -> bool:
        """Whether it cannot be answered without a birth."""
        if self.kind in ("transit", "ingress"):
            return "my" in self.cues
        if self.kind in ("today", "outlook") and "sign" in self.cues:
            return False  # a Moon sign is enough
        return _kinds()[self.kind][1] != "none"

    @property
    def is_named_outright(self) -> bool:
        """Whether it is a match or a subject, asked for by its own word."""
        is_such = self.kind in ("match", "called_match", "called_chart")
        return is_such and self.cues.any("match", "points", "called")

    @property
    def needs_both(self) -> bool:
        return _kinds()[self.kind][1] == "both"


@lru_cache(maxsize=32)
def classify(cues: Cues, among: Collection[str] | None = None) -> Query:
    cues = completed(cues)
    rules = (rule for rule in _RULES["rules"] if among is None or rule[0] in among)
    return Query(next((kind for kind, pattern in rules if cues.fit(pattern)), "unknown"), cues)


@cache
def kinds_for(move: str) -> tuple[str, ...]:
    """Those that can answer it. The first stands in where no rule fits."""
    listed = labels.TABLES["moves"][move].split()
    firsts = {kinds.split()[0] for kinds in labels.TABLES["moves"].values()}
    of_subjects = (k for k, (of, _) in _kinds().items() if f"@{of}" in listed and k not in firsts)
    named = (kind for kind in listed if kind in _kinds())
    return tuple(kind for kind in (*named, *of_subjects) if f"-{kind}" not in listed)


@cache
def moves_answered_by(kind: str) -> tuple[str, ...]:
    """The move whose usual answer it is comes first."""
    moves = [move for move in labels.TABLES["moves"] if kind in kinds_for(move)]
    return tuple(sorted(moves, key=lambda move: kinds_for(move)[0] != kind))


def noted(query: Query) -> list[str]:
    """A query as JSON, for the thread."""
    return [query.kind, *query.cues.tags]


def recalled(note: Sequence[str] | None) -> Query | None:
    return Query(note[0], Cues(tuple(note[1:]))) if note and note[0] in _kinds() else None


def _kinds() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = _RULES["kinds"]
    return kinds
