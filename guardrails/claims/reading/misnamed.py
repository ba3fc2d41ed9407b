"""A sign or nakshatra given a name that is neither: "Your nakshatra is Krittivasi"."""

from collections.abc import Iterator

from guardrails.claims.claims import Claim, Misnamed, Placement
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import Phrase, first
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context

_LABELS = ("sign_word", "star_word")


def misnamed(text: str, cut: list[Clause], context: Context) -> Iterator[Claim]:
    for clause in cut:
        subject, name = clause[0], first(clause.phrases, "word")
        is_stated = clause.mood is Mood.ASSERTED and referents.person(subject)
        if is_stated and (label := _label(clause)) and _is_a_name(text, name, clause):
            what = "nakshatra" if label == "star_word" else "sign"
            said = Placement(referents.points(subject, clause, context)[:1], (Misnamed(what),))
            yield Claim(said, name, referents.owner(clause, context, subject))


def _label(clause: Clause) -> str:
    """Which of the two the clause gives a name to, if that is all that it does."""
    subject = clause[0]
    match [phrase.kind for phrase in clause.phrases]:
        case ["lagna", "be", "word"] | ["lagna", "word", "be"]:
            return "sign_word"
        case [kind, "be", "word"] | [kind, "word", "be"]:
            return next((each for each in (kind, subject.text) if each in _LABELS), "")
        case ["graha", "be" | "placed", "in", "word", label] if label in _LABELS:
            return label
    return ""


def _is_a_name(text: str, word: Phrase, clause: Clause) -> bool:
    """Capitalised, and not because every word of a heading is."""
    verb = first(clause.phrases, "be", "placed")
    is_proper = text[word.start].isupper() and not text[verb.start].isupper()
    return is_proper and not word.det
