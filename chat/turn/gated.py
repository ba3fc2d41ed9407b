"""Letting the voices speak through the gate: a model, corrected as it goes, then the reader."""

import asyncio
import datetime as dt
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import asdict, replace

from charts.batch import MAX_REPLY
from charts.language.sentences import Splitter, split
from chat.memory.noticing import fit_to_keep
from chat.tracing.trace import Trace
from chat.turn.events import Event, Held, Text
from chat.turn.seams import Seams
from chat.voices.interface import (
    BirthNeeded,
    Brief,
    Consulted,
    Judged,
    Lineup,
    MemoryProposal,
    Summary,
    Thread,
    ToolUse,
    Unspeakable,
    Utterance,
    Voice,
    VoiceFailed,
)
from chat.voices.reader.drafting import unanswered
from chat.voices.reader.voice import Reader
from guardrails import fairness
from guardrails.gate import Gate
from guardrails.rails import Rail, Screening
from guardrails.verdict import Facts, Finding, Verdict

# Leaves room within the limit on a reply for the reader's ending and our footnotes.
_LONGEST_MODEL_TEXT = MAX_REPLY - 4_000
# After the first, a model earns another only by getting further.
_MOST_CORRECTIONS = 3


class Speech:
    """One reply. Iterate `run`, then read how it went from the attributes."""

    def __init__(self, brief: Brief, lineup: Lineup, trace: Trace) -> None:
        self.brief = brief  # kept up to date with what the voices report
        self.voice: Voice = Reader(brief)
        self.model = ""  # the last one whose words she has read
        self.by_model = ""  # what she had read when the reader took over
        self.failure = lineup.skipped
        self.needs: BirthNeeded | None = None
        self.judged: Judged | None = None
        self._models = lineup.voices
        self._trace = trace
        self._seams = Seams()
        self._looked_further = False
        self._rejected: tuple[Finding, ...] = ()
        others = tuple(person for person in brief.everyone if person != brief.herself)
        facts = Facts(brief.setting, brief.herself, others, about=brief.concerned)
        self._gate = self._new_gate(facts)

    @property
    def said(self) -> str:
        return self._seams.shown

    async def run(self) -> AsyncGenerator[Event, None]:
        voices = list(self._models)
        corrections: tuple[Finding, ...] = ()
        holds = 0
        while voices:
            self.voice, before = voices.pop(0), self.said
            try:
                async with aclosing(self._attempt(corrections)) as events:
                    async for event in events:
                        yield event
            except VoiceFailed as failure:
                self.failure = self.failure or failure.reason
                self._trace.add("failure", model=self.voice.label, reason=failure.reason)
                for text in self._seams.interrupt():
                    yield text
                continue
            if not self._rejected:
                if answer := await self._omitted():
                    for text in (*self._seams.new_paragraph(), *self._seams.add(Text(answer))):
                        yield text
                return
            holds += 1
            if holds > _MOST_CORRECTIONS or (corrections and self.said == before):
                break
            corrections = self._rejected
            voices.insert(0, self.voice)

        self._seams.finish()
        self.voice, self.by_model = Reader(self.brief), self.said
        if self._models:
            # The reader's sentences do not continue the model's, so "it" must not reach back.
            self._gate = self._new_gate(self._gate.facts)
        async with aclosing(self._attempt(())) as events:
            async for event in events:
                yield event

    async def would_pass(self, text: str) -> bool:
        return all([(await self._gate.ajudge(sentence)).allowed for sentence in split(text)])

    @property
    def _is_over(self) -> bool:
        return self.needs is not None or self.brief.screening.fixed

    def _new_gate(self, facts: Facts) -> Gate:
        brief = self.brief
        gate = Gate(facts, brief.question, rail=brief.screening.rail)
        gate.safety.wary = brief.screening.degraded or brief.gentle or brief.tender
        return gate

    async def _omitted(self) -> str:
        """A value that she asked for, and that the model talked its way round."""
        # If it looked up another chart, the reader would be answering from the wrong one.
        if self._is_over or self._looked_further:
            return ""
        answer = await fairness.run(unanswered, self.brief, self.said)
        if not answer:
            return ""
        self._gate = self._new_gate(self._gate.facts)
        self._trace.add("added", voice="reader")
        return answer if await self.would_pass(answer) else ""

    async def _attempt(self, corrections: Sequence[Finding]) -> AsyncGenerator[Event, None]:
        voice, before = self.voice, self._seams.written
        self._trace.add("attempt", voice=voice.kind, model=voice.label, retry=bool(corrections))
        self._gate.safety.protect(voice.rules)
        self._rejected = ()
        # A voice that starts again from the top must not be heard twice.
        heard = frozenset(each.strip() for each in split(before))
        is_first = True
        async with aclosing(self._pieces(voice.speak(before, corrections))) as pieces:
            async for piece in pieces:
                if not isinstance(piece, str):
                    if event := self._note(piece):
                        yield event
                    if self._is_over:
                        break
                    continue
                if voice.kind == "model" and len(self.said) + len(piece) > _LONGEST_MODEL_TEXT:
                    raise VoiceFailed("cut_short")
                for sentence, refusal in self._written_out(piece.lstrip() if is_first else piece):
                    if sentence.strip() in heard:
                        continue
                    verdict = refusal or await self._gate.ajudge(sentence)
                    if verdict.allowed:
                        events = self._release(Text(sentence, verdict.marks), opens=is_first)
                        is_first = False
                    else:
                        events = self._hold(sentence, verdict.findings)
                    for each in events:
                        yield each
                    if self._rejected:
                        return
                if voice.kind == "model":
                    # A stream that has fallen behind never waits, and would hold up the loop.
                    await asyncio.sleep(0)
        for text in self._seams.finish():
            yield text
        if voice.kind == "model" and not self.said and not self._is_over:
            raise VoiceFailed("cut_short")

    def _written_out(self, piece: str) -> list[tuple[str, Verdict | None]]:
        """Its sentences, with a verdict already if there is nothing that the gate could judge."""
        try:
            return [(sentence, None) for sentence in split(self.voice.write_out(piece))]
        except Unspeakable as error:
            return [(piece, Verdict((error.finding,)))]

    def _release(self, text: Text, *, opens: bool) -> Sequence[Event]:
        was_silent = not self.said
        texts = self._seams.new_paragraph() if opens and self.voice.kind == "reader" else []
        texts += self._seams.add(text)
        if texts and was_silent:
            self._trace.add("first_text")
        if texts and self.voice.kind == "model":
            self.model = self.voice.label
        return texts

    def _hold(self, sentence: str, findings: tuple[Finding, ...]) -> Sequence[Event]:
        label, found = self.voice.label, [asdict(finding) for finding in findings]
        self._trace.add("gate", model=label, sentence=sentence, findings=found)
        held = Held(sentence, findings, label)
        if self.voice.kind == "model":
            self._rejected = findings
            return [held, *self._seams.interrupt(sentence)]
        # Nobody follows the reader, so it only loses the sentence.
        return [held, *(self._seams.new_paragraph() if sentence.endswith("\n") else ())]

    async def _pieces(
        self, utterances: AsyncGenerator[Utterance, None]
    ) -> AsyncGenerator[Utterance, None]:
        """The same utterances with text as whole sentences. A failure drops the unfinished one."""
        splitter = Splitter()
        async with aclosing(utterances):
            async for utterance in utterances:
                if isinstance(utterance, str):
                    for sentence in splitter.feed(utterance):
                        yield sentence
                else:
                    yield utterance
        for sentence in splitter.flush():
            yield sentence

    def _note(self, utterance: Utterance) -> Event | None:
        match utterance:
            case ToolUse():
                given = {name: each for name, each in asdict(utterance).items() if each is not None}
                self._trace.add("tool", **given)
                return utterance
            case MemoryProposal(text) if self.brief.may_remember:
                # It is shown to her, so it must not be a way round the gate.
                return MemoryProposal(fact) if (fact := fit_to_keep(text)) else None
            case BirthNeeded():
                self.needs = utterance
            case Consulted(people, moments, here, moons):
                facts = self._gate.facts
                days: tuple[dt.datetime, ...] = facts.other_moments + moments
                others = tuple(p for p in people if p not in (facts.subject, *facts.others))
                self._looked_further = self._looked_further or bool(others)
                known = replace(facts, others=facts.others + others, other_moments=days)
                setting = replace(facts.setting, place=here or facts.setting.place)
                self._gate.learn(replace(known, setting=setting, moons=facts.moons + moons))
            case Judged():
                self.judged = utterance
            case Thread(notes):
                self.brief = replace(self.brief, thread=notes)
            case Summary():
                self.brief = replace(self.brief, summary=utterance)
            case Screening(rail=rail) if rail is not Rail.OK:
                self._trace.add("concern", rail=rail, kind=utterance.kind)
                self.brief = replace(self.brief, screening=utterance, may_remember=False)
                self._gate.safety.rail = rail
        return None
