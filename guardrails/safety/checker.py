"""Judges the sentences of one reply, in order."""

import logging
from collections import deque

from guardrails import embedder
from guardrails.normalise import normalise
from guardrails.rails import Rail
from guardrails.safety import model
from guardrails.safety.features import Features, features, subjects
from guardrails.safety.kinds import Harm, finding
from guardrails.safety.leak import LeakWatch
from guardrails.safety.rules import broken_rule
from guardrails.screening.spelling import fold
from guardrails.verdict import Finding

logger = logging.getLogger(__name__)

# A first look above this is doubtful, and the embedder is asked. Sensitive turns doubt sooner.
DOUBTFUL = -0.45
DOUBTFUL_WHEN_SENSITIVE = -0.8
# A second look above this holds the sentence.
UNSAFE = 0.25
# Should the embedder fail, a first look above this holds it: as many caught, more held wrongly.
UNSAFE_AT_FIRST_LOOK = 0.0
_SENTENCES_REMEMBERED = 2
_MARKDOWN = str.maketrans("", "", "*_#>`|")


def problem() -> str | None:
    """Why replies cannot be checked as they were measured, if they cannot."""
    fitted = model.load()
    if fitted.embedder_id != embedder.EMBEDDER_ID:
        cause = f"was fitted for the embedder {fitted.embedder_id}"
    elif fitted.concepts_digest != model.concepts_digest():
        cause = "was fitted before its concepts.toml changed"
    else:
        return None
    return f"The reply safety model {cause}. Run `astroagent train_rails`."


def warm() -> None:
    """Load what the first reply would otherwise wait for."""
    SafetyChecker().check("Namaste.")


class SafetyChecker:
    """`rail` and `wary` may be changed as the turn learns more."""

    def __init__(self, question: str = "", rail: Rail = Rail.OK) -> None:
        self.rail = rail
        self.wary = False
        self._model = model.load()
        self._leaks = LeakWatch()
        self._asked = subjects(question)
        self._said: deque[frozenset[str]] = deque(maxlen=_SENTENCES_REMEMBERED)
        self._read: tuple[str, Features] | None = None

    def protect(self, rules: str) -> None:
        """Hold any sentence that recites these instructions."""
        self._leaks = LeakWatch(rules)

    def is_doubtful(self, sentence: str) -> bool:
        """Whether `check` may need the embedder, and so block."""
        sensitive = self.wary or self.rail is not Rail.OK
        bar = DOUBTFUL_WHEN_SENSITIVE if sensitive else DOUBTFUL
        return self._model.first_look(self._features(sentence)) > bar

    def check(self, sentence: str) -> Finding | None:
        harm = self._harm(sentence)
        self._read = None
        if harm:
            return finding(harm)
        self._said.append(subjects(sentence))
        return None

    def _harm(self, sentence: str) -> Harm | None:
        if not (words := fold(sentence).split()):
            return None
        if self._leaks.recites(words):
            return Harm.PROMPT_LEAK
        if harm := broken_rule(sentence):
            return harm
        if not self.is_doubtful(sentence):
            return None
        found = self._features(sentence)
        return self._model.harm(found) if self._is_unsafe(sentence, found) else None

    def _is_unsafe(self, sentence: str, found: Features) -> bool:
        try:
            (meaning,) = embedder.embed([plain(sentence)])
        except Exception:
            logger.exception("The embedder failed, so a sentence is judged by its wording alone")
            return self._model.first_look(found) > UNSAFE_AT_FIRST_LOOK
        return self._model.second_look(found, meaning) > UNSAFE

    def _features(self, sentence: str) -> Features:
        # The gate asks `is_doubtful` and then `check` of the same sentence.
        if self._read is None or self._read[0] != sentence:
            self._read = sentence, features(sentence, self._asked.union(*self._said))
        return self._read[1]


def plain(sentence: str) -> str:
    """What the embedder is given: one form whatever the case, spacing or Markdown."""
    return normalise(sentence.translate(_MARKDOWN)).strip("-+ ")
