"""Facts by reference: the prompt numbers our clauses, a model writes [[7]], and we write it out.

The gate then judges the whole sentence as usual, so a false frame round a true clause is held.
"""

import re
from collections.abc import Iterable
from functools import cache

from charts.language.lexicon import terms
from charts.language.messages import LANGUAGES, written_in
from charts.language.patterns import Patterns
from charts.language.sentences import split
from charts.language.spelling import fold
from charts.language.wording import Wording, capitalised
from charts.language.words import word_lists
from chat.voices.interface import Unspeakable
from chat.voices.model.wording import PROMPTS
from chat.voices.values import values_in
from guardrails.verdict import Finding

_NUMBERS = r"\s*\d{1,4}(?:\s*,\s*\d{1,4}){0,8}\s*"
_ONE = rf"\\?\[\\?\[{_NUMBERS}\\?\]\\?\]|(?<!\[)\[{_NUMBERS}\](?![\](])"
_RUN = re.compile(rf"(?:{_ONE})(?:[ \t]*(?:{_ONE}))*")
_BROKEN = re.compile(r"\[\\?\s?\[|\]\\?\s?\]|\[\s*\d{1,4}\s*$|[【⟦［]|\{\{")
_OPENS_SENTENCE = re.compile(r"""[\s>#*_"“+-]*(?:\d{1,2}[.)][\s*_]+)?""")
_LIST_ITEM = re.compile(r"\s*(?:[-*+#|]|\d{1,2}[.)])")
_PAUSE = re.compile(r"[,;:—–(]| - ")
_WORDS = {name: Patterns(patterns) for name, patterns in word_lists("references").items()}
_MOST_OFFERED = 3


class References:
    """The clauses of one turn. A number, once given, keeps its clause."""

    def __init__(self, lang: str) -> None:
        self._wording = Wording(lang)
        self._numbers: dict[str, int] = {}
        self._used: dict[str, None] = {}

    def to(self, clause: str) -> str:
        return f"[[{self._numbers.setdefault(clause, len(self._numbers) + 1)}]]"

    def write_out(self, sentence: str) -> str:
        """Raises Unspeakable if a reference is broken, unknown or denied."""
        written, rest = "", sentence
        while run := _RUN.search(rest):
            written, rest = written + rest[: run.start()], rest[run.end() :]
            clauses = self._clauses(run[0])
            if _is_citation(written, clauses, rest):
                bracketed = written.endswith("(") and rest.startswith(")")
                written = written[:-1].rstrip() if bracketed else written.rstrip()
                rest = rest[1:] if bracketed else rest
                continue
            if _is_denied(written, rest):
                raise _held("denied_reference")
            self._used |= dict.fromkeys(clauses)
            text = "; ".join(clauses)
            rest = _without_copy(rest, text)
            opens = _OPENS_SENTENCE.fullmatch(written) or written.rstrip().endswith((".", "।"))
            # A model may take a reference for a whole sentence, stop and all.
            ends_line = not rest.strip() and not _LIST_ITEM.match(sentence)
            if ends_line or (opens and re.match(r" +[A-Z][a-z]* ", rest)):
                text = self._wording.say("grammar.sentence", clause=text)
            written += capitalised(text) if opens else text
        if _BROKEN.search(written + rest):
            raise _held("broken_reference")
        return written + rest

    def as_written(self, said: str) -> str:
        """What she has read, with its references put back, so that the model keeps using them."""
        for clause in sorted(self._used, key=len, reverse=True):
            said = said.replace(clause, self.to(clause))
            said = said.replace(capitalised(clause), self.to(clause))
        return said

    def offers(self, findings: Iterable[Finding]) -> list[str]:
        """The clauses that say most of what these corrections say, and little else."""
        offered: list[str] = []
        for truth in (values_in(each.message) for each in findings if each.kind == "claim"):
            scores = {
                clause: len(values & truth) - len(values - truth) / 2
                for clause in self._numbers
                if len((values := values_in(clause)) & truth) > 1
            }
            offered += sorted(scores, key=lambda clause: -scores[clause])[:_MOST_OFFERED]
        return [f"{self.to(clause)} {clause}" for clause in dict.fromkeys(offered)]

    def _clauses(self, run: str) -> list[str]:
        known = list(self._numbers)
        numbers = list(dict.fromkeys(map(int, re.findall(r"\d+", run))))
        if not all(1 <= number <= len(known) for number in numbers):
            raise _held("broken_reference")
        return [known[number - 1] for number in numbers]


def as_clause(sentence: str) -> str:
    """One of our sentences as a clause, or nothing if it leans on those round it."""
    text = sentence.strip()
    opening, _, rest = text.partition(",")
    text = rest.strip() if _WORDS["preambles"].found_in(fold(opening)) else text
    if len(split(text)) != 1 or text[-1] in ":?|" or _WORDS["leans"].found_in(fold(text)):
        return ""
    return uncapitalised(text).rstrip(".।")


def uncapitalised(sentence: str) -> str:
    """A first word keeps its capital unless our messages also write it without one."""
    first = re.split(r"[^A-Za-z]", sentence, maxsplit=1)[0]
    is_name = terms(first) or first.lower() not in _lower_case_words()
    return sentence if is_name else sentence[:1].lower() + sentence[1:]


@cache
def _lower_case_words() -> frozenset[str]:
    written = " ".join(str(text) for lang in LANGUAGES for text in written_in(lang).values())
    return frozenset(re.findall(r"(?<![\w{.:])[a-z]+\b", written))


def _held(rule: str) -> Unspeakable:
    return Unspeakable(Finding("claim", rule, PROMPTS["turn"][rule]))


def _is_citation(before: str, clauses: list[str], after: str) -> bool:
    """As in "Your Moon is in Pisces [[2]]", where the words are already there."""
    last = before.rstrip(" (*_")
    if not last or _PAUSE.match(last[-1]) or _WORDS["joins"].found_in(fold(last.split()[-1])):
        return False
    if not re.match(r"[*_]*\s*(?:[.,;:!?।)—–]|$)", after) and not _joins_on(after):
        return False
    said = values_in(before)
    return any(
        2 * len(values & said) >= len(values) for values in map(values_in, clauses) if values
    ) or fold(before).endswith(fold(clauses[0]))


def _joins_on(after: str) -> bool:
    return _WORDS["joins"].found_in(fold("".join(after.split()[:1])))


def _is_denied(before: str, after: str) -> bool:
    own = fold(_PAUSE.split(before.rstrip(" :"))[-1])
    if joins := _WORDS["parts"].spans_in(own):
        own = own[joins[-1].stop :]
    # "Not to worry: [[4]]" denies nothing, and "This is false: [[4]]" does.
    denials = _WORDS["calls_false" if before.rstrip().endswith(":") else "denies"]
    return denials.found_in(_WORDS["harmless"].removed_from(own)) or _WORDS[
        "denies_after"
    ].found_in(fold(after))


def _without_copy(after: str, clause: str) -> str:
    """A model may copy a line of the prompt whole: the reference, and then its clause."""
    copy = re.match(rf"[ :]*{re.escape(clause)}", after, re.IGNORECASE)
    return after[copy.end() :] if copy else after
