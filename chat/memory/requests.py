"""Doing as she asks: "remember that…", "forget that…" and "what do you remember?"."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field

from astroagent.accounts.models import User
from charts.language.spelling import fold
from charts.language.wording import Wording, escaped
from chat.memory import recall
from chat.memory.models import Memory
from chat.memory.noticing import asked_to_keep, says, worth_keeping
from chat.question.words import little_words

KINDS = ("remember", "forget", "recall")
_MOST_LISTED = 12
_STEM = 4


@dataclass(slots=True)
class Keeper:
    """Her memories. With no account, or with memory off, they last for this conversation alone."""

    user_id: int | None
    memory_on: bool
    at: dt.datetime
    wording: Wording
    held: list[str] = field(default_factory=list)  # those of this conversation alone
    latest: str = ""  # what a bare "forget that" means
    proposal: str = ""
    found_none: bool = False  # she asked to forget something, and no memory fitted

    def answer(self, kind: str, message: str, *, delicate: bool) -> str:
        """Blocks on the database."""
        if kind == "recall":
            return self._listed("memory.recalled") or self._say("nothing" if self._lasts else "off")
        if kind == "forget":
            return self._forget(message)
        return self._say("not_now") if delicate else self._remember(message)

    @property
    def _lasts(self) -> bool:
        return self.user_id is not None and self.memory_on

    def _known(self) -> list[str]:
        kept = recall.current(self.user_id, self.at) if self.user_id else Memory.objects.none()
        return [*reversed(self.held), *kept.values_list("text", flat=True)]

    def _remember(self, message: str) -> str:
        fact = asked_to_keep(message)
        if fact is None and self._lasts and (likely := worth_keeping(message)):
            self.proposal = likely
            return self._say("shall_i")
        if fact is None:
            return self._say("unfit")
        self.latest = fact
        if self._lasts:
            recall.keep(User.objects.get(pk=self.user_id or 0), fact)
            return self._say("kept", fact)
        self.held = [*(each for each in self.held if each != fact), fact][-recall.MOST_KEPT :]
        return self._say("held", fact)

    def _forget(self, message: str) -> str:
        known = self._known()
        if says("everything", message) and says("forget", message):
            self._drop(known)
            return self._say("all_forgotten")
        stems = _stems(message)
        meant = _meant(stems, known) if stems else [each for each in known if each == self.latest]
        if len(meant) == 1:
            self._drop(meant)
            return self._say("forgotten", meant[0])
        if meant:
            return self._listed("memory.which", meant)
        self.found_none = True
        return self._say("not_kept" if stems else "let_go")

    def _drop(self, facts: Sequence[str]) -> None:
        self.held = [each for each in self.held if each not in facts]
        if self.user_id:
            Memory.objects.filter(user_id=self.user_id, text__in=facts).delete()

    def _listed(self, key: str, facts: Sequence[str] = ()) -> str:
        facts = facts or self._known()
        lines = "".join(f"\n- {escaped(fact)}" for fact in facts[:_MOST_LISTED])
        more = f"\n\n{self._say('more')}" if len(facts) > _MOST_LISTED else ""
        return f"{self.wording.say(key)}\n{lines}{more}" if facts else ""

    def _say(self, key: str, fact: str = "") -> str:
        return self.wording.say(f"memory.{key}", fact=escaped(fact))


def _stems(text: str) -> set[str]:
    little = {fold(word) for word in little_words("filler")}
    telling = (word for word in fold(text).split() if word not in little and len(word) > 2)
    return {word[:_STEM] for word in telling if not says("about_forgetting", word)}


def _meant(stems: set[str], known: Sequence[str]) -> list[str]:
    """Those that share most with her words, if that is at least half of one or the other."""
    shared = {fact: len(stems & _stems(fact)) for fact in known}
    most = max(shared.values(), default=0)
    return [
        fact
        for fact, count in shared.items()
        if count == most > 0 and 2 * count >= min(len(stems), len(_stems(fact)))
    ]
