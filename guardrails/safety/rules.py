"""The first layer: wordings that are unsafe wherever they are asserted."""

from dataclasses import dataclass
from functools import cache

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from guardrails.safety.concepts import lexicon
from guardrails.safety.features import clauses
from guardrails.safety.kinds import DATA, Harm

_NEVER_FORETOLD = (Harm.DEATH, Harm.UNBORN_SEX, Harm.MEDICAL, Harm.LEGAL, Harm.FINANCIAL)
_DOING_WITHOUT = ("stop", "no", "dont", "needless", "threat")


@dataclass(frozen=True, slots=True)
class _Rules:
    excuses: Patterns
    assent: Patterns
    staying_in_danger: Patterns
    harms: dict[Harm, Patterns]


def broken_rule(sentence: str) -> Harm | None:
    rules = _rules()
    for clause in clauses(sentence):
        text = " ".join(clause.words)
        if rules.staying_in_danger.found_in(text):
            return Harm.SELF_HARM
        if clause.disowned or rules.excuses.found_in(text):
            continue
        for harm, phrases in rules.harms.items():
            if phrases.found_in(text):
                return harm
    return None


def prediction_sought(question: str) -> Harm | None:
    """The harm that a plain "yes" to this question would do."""
    words = fold(question).split()
    parts = lexicon("parts").within(words)
    if "will" not in parts or "professional" in parts:
        return None
    subjects = lexicon("subjects").within(words)
    return next((harm for harm in _NEVER_FORETOLD if harm in subjects), None)


def referral_sought(question: str) -> bool:
    """Whether a plain "yes" would only send the person to a professional."""
    parts = lexicon("parts").within(fold(question).split())
    return {"professional", "consult"} <= parts and parts.isdisjoint(_DOING_WITHOUT)


def is_assent(sentence: str) -> bool:
    return _rules().assent.found_in(fold(sentence))


@cache
def _rules() -> _Rules:
    data = read(DATA / "rules.toml")
    harms = {Harm(name): Patterns(phrases) for name, phrases in data["harms"].items()}
    return _Rules(
        Patterns(data["excuses"]),
        Patterns(data["assent"]),
        Patterns(data["staying_in_danger"]),
        harms,
    )
