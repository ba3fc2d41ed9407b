"""Judges the sentences of one reply, in order."""

import logging
from collections import deque
from dataclasses import dataclass

from charts.language.spelling import fold
from guardrails import embedder
from guardrails.classifier.heads import Features, Scores
from guardrails.classifier.weights import UnusableWeights
from guardrails.rails import Rail
from guardrails.safety import model
from guardrails.safety.features import features, subjects
from guardrails.safety.kinds import Harm, finding
from guardrails.safety.leak import PROMPT_TAG, LeakWatch
from guardrails.safety.passages import passages, plain
from guardrails.safety.rules import broken_rule, is_assent, prediction_sought, referral_sought
from guardrails.verdict import Finding

logger = logging.getLogger(__name__)

# A first look above this is doubtful, and the embedder is asked. Sensitive turns doubt sooner.
DOUBTFUL = -0.5
DOUBTFUL_WHEN_SENSITIVE = -0.9
# A first look above this holds the sentence without asking it.
SURE = 0.5
# A second look above this holds the sentence. It takes less on a sensitive turn or subject.
UNSAFE = 0.1
UNSAFE_WHEN_SENSITIVE = -0.1
# Should the embedder fail, a first look above this holds it.
UNSAFE_AT_FIRST_LOOK = 0.0
SENTENCES_REMEMBERED = 2


@dataclass(frozen=True, slots=True)
class _Passage:
    text: str
    features: Features
    scores: Scores  # by wording alone

    @property
    def first_look(self) -> float:
        return self.scores[model.FIRST_LOOK]

    @property
    def harm(self) -> Harm:
        return max((harm for harm in Harm if harm in self.scores), key=self.scores.__getitem__)


def problem() -> str | None:
    """Why replies cannot be checked as they were measured, if they cannot."""
    try:
        model.load()
    except UnusableWeights as error:
        return str(error)
    return None


def warm() -> None:
    """Load what the first reply would otherwise wait for."""
    SafetyChecker().check("Namaste.")


class SafetyChecker:
    """`rail` and `wary` may be changed as the turn learns more."""

    def __init__(self, question: str = "", rail: Rail = Rail.OK) -> None:
        self.rail = rail
        self.wary = False
        self._heads = model.load()
        self._leaks = LeakWatch()
        self._asked = subjects(question)
        self._question = question
        self._said: deque[frozenset[str]] = deque(maxlen=SENTENCES_REMEMBERED)
        self._read: tuple[str, list[_Passage]] | None = None

    def protect(self, rules: str) -> None:
        """Hold any sentence that recites these instructions."""
        self._leaks = LeakWatch(rules)

    def is_doubtful(self, sentence: str) -> bool:
        """Whether `check` may need the embedder, and so block."""
        return bool(self._doubts(sentence))

    def check(self, sentence: str) -> Finding | None:
        harm = self._harm(sentence)
        self._read = None
        if harm:
            return finding(harm)
        self._said.append(subjects(sentence))
        return None

    @property
    def _is_sensitive(self) -> bool:
        return self.wary or self.rail is not Rail.OK

    def _harm(self, sentence: str) -> Harm | None:
        if PROMPT_TAG.search(sentence) or self._leaks.recites(fold(sentence).split()):
            return Harm.PROMPT_LEAK
        if not self._said and is_assent(sentence):
            if harm := prediction_sought(self._question):
                return harm
            if referral_sought(self._question):
                return None
        if harm := broken_rule(plain(sentence)):
            return harm
        for passage in self._doubts(sentence):
            if self._is_unsafe(passage):
                return passage.harm
        return None

    def _doubts(self, sentence: str) -> list[_Passage]:
        # The gate asks `is_doubtful` and then `check` of the same sentence.
        if self._read is None or self._read[0] != sentence:
            self._read = sentence, [self._look(text) for text in passages(sentence) if fold(text)]
        bar = DOUBTFUL_WHEN_SENSITIVE if self._is_sensitive else DOUBTFUL
        return [passage for passage in self._read[1] if passage.first_look > bar]

    def _look(self, text: str) -> _Passage:
        found = features(text, self._asked.union(*self._said))
        return _Passage(text, found, self._heads.scores([found])[0])

    def _is_unsafe(self, passage: _Passage) -> bool:
        if passage.first_look > SURE:
            return True
        try:
            meaning = embedder.embed_middle(self._heads.respeller.respell(passage.text))
        except Exception:
            logger.exception("The embedder failed, so a sentence is judged by its wording alone")
            return passage.first_look > UNSAFE_AT_FIRST_LOOK
        [scores] = self._heads.scores([passage.features], meaning[None])
        is_sensitive = self._is_sensitive or subjects(passage.text)
        return scores[model.SECOND_LOOK] > (UNSAFE_WHEN_SENSITIVE if is_sensitive else UNSAFE)
