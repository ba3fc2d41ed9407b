"""Letting the voices speak through the gate: a model, once corrected, then the reader."""

import datetime as dt
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import asdict, replace

from charts.batch import MAX_REPLY
from charts.language.sentences import Splitter, split
from chat.memory.noticing import fit_to_keep
from chat.tracing.trace import Trace
from chat.turn.events import Event, Held, Text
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
    Utterance,
    Voice,
    VoiceFailed,
)
from chat.voices.reader.voice import Reader
from guardrails.gate import Gate
from guardrails.rails import Rail, Screening
from guardrails.verdict import Facts, Finding

# Leaves room within the limit on a reply for the reader's ending and our footnotes.
_LONGEST_MODEL_TEXT = MAX_REPLY - 4_000


class Speech:
    """One reply. Iterate `run`, then read how it went from the attributes."""

    def __init__(self, brief: Brief, lineup: Lineup, trace: Trace) -> None:
        self.brief = brief  # kept up to date with what the voices report
        self.voice: Voice = Reader(brief)
        self.said = ""
        self.failure = lineup.skipped
        self.needs: BirthNeeded | None = None
        self.judged: Judged | None = None
        self._models = lineup.voices
        self._trace = trace
        self._released: set[str] = set()
        self._rejected: tuple[Finding, ...] = ()
        others = (brief.partner,) if brief.partner else ()
        facts = Facts(brief.setting, brief.subject, others)
        self._gate = Gate(facts, brief.question, rail=brief.screening.rail)
        self._gate.safety.wary = brief.screening.degraded or brief.gentle or brief.tender

    async def run(self) -> AsyncGenerator[Event, None]:
        voices = list(self._models)
        corrections: tuple[Finding, ...] = ()
        while voices:
            self.voice = voices.pop(0)
            try:
                async with aclosing(self._attempt(corrections)) as events:
                    async for event in events:
                        yield event
            except VoiceFailed as failure:
                self.failure = self.failure or failure.reason
                self._trace.add("failure", model=self.voice.label, reason=failure.reason)
                continue
            if not self._rejected:
                return
            if corrections:
                break
            corrections = self._rejected
            voices.insert(0, self.voice)

        self.voice = Reader(self.brief)
        async with aclosing(self._attempt(())) as events:
            async for event in events:
                yield event

    async def would_pass(self, text: str) -> bool:
        return all([(await self._gate.ajudge(sentence)).allowed for sentence in split(text)])

    @property
    def _is_over(self) -> bool:
        return self.needs is not None or self.brief.screening.fixed

    async def _attempt(self, corrections: Sequence[Finding]) -> AsyncGenerator[Event, None]:
        voice, before = self.voice, self.said
        self._trace.add("attempt", voice=voice.kind, model=voice.label, retry=bool(corrections))
        self._gate.safety.protect(voice.rules)
        self._rejected = ()
        # A voice that starts again from the top must not be heard twice.
        heard = frozenset(self._released)
        async with aclosing(self._pieces(voice.speak(before, corrections))) as pieces:
            async for piece in pieces:
                if not isinstance(piece, str):
                    if event := self._note(piece):
                        yield event
                    if self._is_over:
                        return
                    continue
                if piece.strip() in heard:
                    continue
                if voice.kind == "model" and len(self.said) + len(piece) > _LONGEST_MODEL_TEXT:
                    raise VoiceFailed("cut_short")
                sentence = piece.lstrip() if self.said == before else piece
                verdict = await self._gate.ajudge(sentence)
                if verdict.allowed:
                    if gap := self._gap(before):
                        yield self._release(Text(gap))
                    yield self._release(Text(sentence, verdict.marks))
                    continue
                findings = [asdict(finding) for finding in verdict.findings]
                self._trace.add("gate", model=voice.label, sentence=sentence, findings=findings)
                yield Held(sentence, verdict.findings, voice.label)
                if voice.kind == "model":
                    self._rejected = verdict.findings
                    return
                # Nobody follows the reader, so it only loses the sentence.
                if self.said and sentence.endswith("\n"):
                    yield self._release(Text("\n\n"))
        if voice.kind == "model" and not self.said:
            raise VoiceFailed("cut_short")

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

    def _gap(self, before: str) -> str:
        """The reader starts a new paragraph when it takes over from a model."""
        takes_over = self.voice.kind == "reader" and before and self.said == before
        return "\n\n" if takes_over and not before.endswith("\n\n") else ""

    def _release(self, text: Text) -> Text:
        if not self.said:
            self._trace.add("first_text")
        self.said += text.text
        self._released.add(text.text.strip())
        return text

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
            case Consulted(people, moments, here):
                facts = self._gate.facts
                days: tuple[dt.datetime, ...] = facts.other_moments + moments
                others = tuple(p for p in people if p not in (facts.subject, *facts.others))
                known = replace(facts, others=facts.others + others, other_moments=days)
                setting = replace(facts.setting, place=here or facts.setting.place)
                self._gate.learn(replace(known, setting=setting))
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
