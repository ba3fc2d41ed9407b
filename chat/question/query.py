"""One thing asked, and the rules that give it a kind."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from charts.language.messages import read
from chat.question.cues import Cues, completed
from chat.question.words import DATA

# Kinds of query
EASILY_SET_OFF = ("today", "outlook", "overview", "reading", "term")
OF_A_DAY = (
    *("today", "outlook", "panchang", "transit", "sky", "sky_retrograde", "dasha", "reading"),
    "called_sky",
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
        """Whether it cannot be answered without her own."""
        if self.kind in ("transit", "ingress"):
            return "my" in self.cues
        return _kinds()[self.kind][1] != "none" and not self.about_other

    @property
    def needs_both(self) -> bool:
        return _kinds()[self.kind][1] == "both"


def classify(cues: Cues) -> Query:
    cues = completed(cues)
    kind = next((kind for kind, pattern in _RULES["rules"] if cues.fit(pattern)), "unknown")
    return Query(kind, cues)


def noted(query: Query) -> list[str]:
    """A query as JSON, for the thread."""
    return [query.kind, *query.cues.tags]


def recalled(note: Sequence[str] | None) -> Query | None:
    return Query(note[0], Cues(tuple(note[1:]))) if note and note[0] in _kinds() else None


def _kinds() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = _RULES["kinds"]
    return kinds
