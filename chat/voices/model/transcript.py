"""The messages that one turn sends, kept inside the model's context window."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from chat.providers.completion import ToolCall
from chat.providers.wire import Json
from chat.voices.interface import Brief, Said
from chat.voices.model.budget import FACTS_SHARE, PROMPT_SHARE, RESULT_SHARE, tokens_in
from chat.voices.model.facts.lines import Section, quoted, rendered
from chat.voices.model.references import References
from chat.voices.model.wording import PROMPTS, as_data
from guardrails.rails import Screening
from guardrails.verdict import Finding

# A turn is given only so many earlier exchanges, so they are summarised before they fall off.
MAX_EXCHANGES = 40
MAX_MEMORIES = 6
MAX_MEMORY = 300  # characters


@dataclass(frozen=True, slots=True)
class Round:
    """A model's calls with their results. They are sent, or dropped, only together."""

    words: str
    results: tuple[tuple[ToolCall, str], ...]
    reasoning_details: tuple[object, ...] = ()

    def messages(self) -> list[Json]:
        calls = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments},
                **({"extra_content": call.extra_content} if call.extra_content else {}),
            }
            for call, _ in self.results
        ]
        asked: Json = {"role": "assistant", "content": self.words, "tool_calls": calls}
        if self.reasoning_details:
            asked["reasoning_details"] = list(self.reasoning_details)
        return [asked] + [
            {"role": "tool", "tool_call_id": call.id, "content": as_data(result)}
            for call, result in self.results
        ]


def rules_for(brief: Brief) -> str:
    """The instructions for this turn, with no data in them."""
    return "\n".join([_standing_rules(brief), *_guidance(brief)])


def _standing_rules(brief: Brief) -> str:
    return f"{PROMPTS['rules'].strip()}\n{_language(brief)}"


def _language(brief: Brief) -> str:
    return str(PROMPTS["language"][brief.asked.language or brief.lang])


def _guidance(brief: Brief) -> list[str]:
    applies = {
        brief.screening.rail.value: True,
        "degraded": brief.screening.degraded,
        "gentle": brief.gentle,
        "tender": brief.tender,
        "consoled": brief.consoled,
        "listening": brief.listening,
        "no_chart": brief.subject is None and not brief.listening,
        "no_question": brief.subject is not None and not brief.question,
        "someone_else": brief.subject is not None and bool(brief.subject.relation),
    }
    return [text for key, text in PROMPTS["guidance"].items() if applies.get(key)]


class Transcript:
    def __init__(self, brief: Brief, window: int, facts: Sequence[Section]) -> None:
        self.references = References(brief.asked.language or brief.lang)
        self.limit = int(window * PROMPT_SHARE)
        self.summary = brief.summary
        self.history = [said for said in brief.history if said.number > brief.summary.through]
        self.rounds: list[Round] = []
        self._brief = brief
        self._window, self._sections = window, facts
        self._tell_facts(int(window * FACTS_SHARE))
        self._memories = [quoted(memory, MAX_MEMORY) for memory in brief.memories[:MAX_MEMORIES]]
        self._said = self._correction = ""
        self._rounds_before_said = 0

    def as_result(self, facts: Section) -> str:
        return rendered([facts], self.references, int(self._window * RESULT_SHARE))

    def heed(self, concern: Screening) -> None:
        """Add the guidance for a concern that the model itself raised."""
        self._brief = replace(self._brief, screening=concern)

    def resume(self, said: str, corrections: Sequence[Finding]) -> None:
        """Start from what she has really seen: words sent with a call may have been rejected."""
        self.rounds = [replace(each, words="") for each in self.rounds]
        self._rounds_before_said = len(self.rounds)
        self._said = said.strip()
        points = [f"- {message}" for message in dict.fromkeys(f.message for f in corrections)]
        self._correction = "\n".join([PROMPTS["turn"]["correction"], *points]) if points else ""
        if offers := self.references.offers(corrections):
            self._correction += f"\n{PROMPTS['turn']['offers']}\n{as_data(chr(10).join(offers))}"

    def messages(self, tools: Sequence[Json]) -> list[Json]:
        """With no tools, results go in as data, since some servers then refuse tool messages."""
        messages = [{"role": "system", "content": self._system(bool(tools))}]
        for said in self.history:
            messages += _exchange(said)
        reminder = PROMPTS["reminder"].format(language=_language(self._brief))
        question = self._brief.question or PROMPTS["turn"]["no_question"]
        if self.history:
            question = f"{reminder}\n\n{question}"
        messages.append({"role": "user", "content": question})

        before, after = self._split_rounds()
        if tools:
            messages += [message for each in before for message in each.messages()]
        said_so_far = self._said
        if not tools:
            said_so_far = " ".join(filter(None, [self._said, *(each.words for each in after)]))
        if said_so_far:
            carry_on = f"{self._correction}\n{PROMPTS['turn']['carry_on']}".strip()
            messages.append({"role": "assistant", "content": said_so_far})
            messages.append({"role": "user", "content": carry_on})
        if tools:
            messages += [message for each in after for message in each.messages()]
        return messages

    def size(self, tools: Sequence[Json]) -> int:
        return tokens_in([self.messages(tools), list(tools)])

    def has_room_for(self, tools: Sequence[Json]) -> bool:
        """Whether they fit beside the last exchange, which is worth more than they are."""
        older = tokens_in([_exchange(said) for said in self.history[:-1]])
        return self.size(tools) - older <= self.limit

    def too_old(self, tools: Sequence[Json]) -> list[Said]:
        """The exchanges to summarise: enough that it need not be done again at the next turn."""
        excess = self.size(tools) - self.limit
        if excess <= 0:
            return self.history[: -MAX_EXCHANGES // 2] if len(self.history) >= MAX_EXCHANGES else []
        room = tokens_in([_exchange(said) for said in self.history]) - excess
        ample = min(self._oldest_holding(excess + max(room, 0) // 2), len(self.history) - 1)
        return self.history[: max(ample, self._oldest_holding(excess))]

    def fit(self, tools: Sequence[Json]) -> bool:
        """Drop the oldest exchanges, then the least useful facts. False if it cannot fit."""
        if (excess := self.size(tools) - self.limit) <= 0:
            return True
        del self.history[: self._oldest_holding(excess)]
        if self.size(tools) > self.limit:
            self._memories, self.summary = [], replace(self.summary, text="")
            if (excess := self.size(tools) - self.limit) > 0 and not tools:
                self._tell_facts(tokens_in(self._facts) - excess)
        return self.size(tools) <= self.limit

    def drop_oldest_round(self) -> None:
        del self.rounds[0]
        self._rounds_before_said = max(0, self._rounds_before_said - 1)

    def shorten(self) -> None:
        """For a server whose window turns out smaller than we took it to be."""
        self.history.clear()
        self._tell_facts(tokens_in(self._facts) // 2)

    def _tell_facts(self, tokens: int) -> None:
        self._facts = rendered(self._sections, self.references, tokens)

    def _split_rounds(self) -> tuple[list[Round], list[Round]]:
        return self.rounds[: self._rounds_before_said], self.rounds[self._rounds_before_said :]

    def _oldest_holding(self, tokens: int) -> int:
        """How many of the oldest exchanges it takes to free this many tokens."""
        for count, said in enumerate(self.history):
            if tokens <= 0:
                return count
            tokens -= tokens_in(_exchange(said))
        return len(self.history)

    def _system(self, has_tools: bool) -> str:
        data = [self._facts]
        if self._memories:
            data.append("Remembered about the person: " + "; ".join(self._memories))
        if self.summary.text:
            data.append(f"Earlier in this conversation: {self.summary.text}")
        # What changes from turn to turn comes last, so that a provider can cache the rest.
        parts = [_standing_rules(self._brief), PROMPTS["tools"]["offered" if has_tools else "none"]]
        if not has_tools:
            results = (pair for each in self.rounds for pair in each.results)
            data += dict.fromkeys(f"From {call.name}: {result}" for call, result in results)
        parts += [as_data("\n\n".join(data)), *_guidance(self._brief)]
        if self._correction and not self._said:
            parts.append(self._correction)
        return "\n".join(parts)


def _exchange(said: Said) -> list[Json]:
    # Some servers refuse an empty message, and some a role that does not alternate.
    return [
        {"role": "user", "content": said.question or PROMPTS["turn"]["no_question"]},
        {"role": "assistant", "content": said.reply or "…"},
    ]
