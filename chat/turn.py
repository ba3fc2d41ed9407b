"""One turn. The socket, the plain form, `ask` and `run_eval` all consume `run_turn`."""

import logging
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import asdict, replace
from zoneinfo import ZoneInfo

from charts.gazetteer import places
from chat.events import ChartChanged, Done, Event, Held, Retracted, Screened, Text, Turn, VoiceKind
from chat.memory import recall
from chat.memory.noticing import worth_keeping
from chat.resolving import Resolution, Resolver, question_about
from chat.speaking import Speech
from chat.state import Pending
from chat.trace import Trace
from chat.voices.interface import Brief, MemoryProposal, Said, Whose
from chat.voices.model.lineup import lineup
from chat.voices.reader.following import points_back
from chat.voices.reader.understanding import understand
from chat.voices.reader.voice import overheard
from chat.wording import plain, say
from guardrails import fairness
from guardrails.care import replies as care
from guardrails.language import detect_language
from guardrails.rails import REFERRAL_RAILS, Kind, Rail, Screening
from guardrails.screening.screen import ascreen

logger = logging.getLogger(__name__)

GENTLE_TURNS = 3
_MESSAGES_SCREENED = 3
# The first place to reach a new date, so that a birth today is never refused as the future.
_EARLIEST_ZONE = ZoneInfo("Etc/GMT-14")


async def run_turn(turn: Turn, trace: Trace | None = None) -> AsyncGenerator[Event, None]:
    """Answer one message. Every Text has passed the gate or is fixed copy; Done comes last."""
    answer = _Answer(turn, trace or Trace())
    reply, flagged, failed = "", False, False
    try:
        async with aclosing(answer.events()) as events:
            async for event in events:
                if isinstance(event, Text):
                    reply += event.text
                elif isinstance(event, Retracted):
                    reply = ""
                flagged = flagged or isinstance(event, Held)
                yield event
    except Exception as error:
        logger.exception("A turn failed")
        answer.trace.add("error", type=type(error).__name__)
        apology = f"{say('failed', answer.lang)} {care.helpline_line(answer.lang, answer.country)}"
        last = Text(f"\n\n{apology}" if reply else apology, aside=True)
        reply, failed = reply + last.text, True
        yield last
    yield Done(
        reply=reply,
        voice=answer.voice,
        model=answer.model,
        rail=answer.screening.rail,
        flagged=flagged,
        failed=failed,
        private=answer.private,
        built_up=answer.screening.layer == "context",
        topic="" if answer.private or answer.state.gentle_turns else answer.topic,
        state=answer.state,
        trace=answer.trace,
    )


class _Answer:
    """The steps of a turn, and what they have decided so far."""

    def __init__(self, turn: Turn, trace: Trace) -> None:
        self.turn, self.trace = turn, trace
        usual = turn.state.lang or turn.asker.lang
        self.lang = usual if turn.details else detect_language(turn.text, usual)
        self.country = turn.asker.country
        self.state = replace(turn.state, lang=self.lang)
        self.screening = Screening()
        self.private = True  # until screening has seen the words
        self.voice: VoiceKind = "fixed"
        self.model = self.topic = ""

    async def events(self) -> AsyncGenerator[Event, None]:
        await self._screen()
        self.state = replace(self.state, last_rail=self.screening.rail)
        reassured = self.state.gentle_turns > 0 and care.says_misunderstood(self.turn.text)
        yield Screened(self.screening, self.private)
        if reassured:
            self.state, self.screening = replace(self.state, gentle_turns=0), Screening()
            if self.private or not understand(self.turn.text).needs_chart:
                yield Text(care.carry_on(self.lang))
                return
        # Birth details, or a bare town in answer to our question, are never off topic.
        if self.screening.fixed and self.screening.rail is not Rail.OFF_TOPIC:
            yield self._fixed()
            return

        found = await fairness.run(self._resolve)
        if found.had_details and self.screening.rail in (Rail.OK, Rail.OFF_TOPIC):
            self.screening = replace(self.screening, rail=self.state.waiting_rail)
        if self.screening.fixed:
            yield self._fixed()
            return
        gentle = self.state.gentle_turns > 0
        self.state = replace(
            found.state,
            gentle_turns=max(0, self.state.gentle_turns - 1),
            waiting_rail=self.screening.rail if found.state.pending else Rail.OK,
        )
        self.topic = "" if gentle else found.question
        if found.given:
            yield ChartChanged(self.state)

        if found.reply:
            yield Text(found.reply)
        elif missing := self._missing_chart(found.question):
            yield Text(self._ask_for(missing, found.question))
        else:
            async with aclosing(self._read(found, gentle)) as events:
                async for event in events:
                    yield event
            if self.screening.fixed:
                return
        check_in = (care.gentle_line(self.lang, self.country),) if gentle else ()
        for line in (*found.read_back, *check_in):
            yield Text(f"\n\n{line}", aside=True)

    async def _screen(self) -> None:
        turn = self.turn
        if turn.details is None:
            # Once she has said that we misread her, those words no longer colour what follows.
            past = turn.history[-_MESSAGES_SCREENED:]
            recent = [p.question for p in past if self.state.gentle_turns or not p.private]
            began = self.trace.elapsed_ms
            self.screening = await ascreen(turn.text, recent)
            if not self.state.gentle_turns and self._misread_for_want_of(recent):
                self.screening = Screening(scores=self.screening.scores)
            if self._still_asks_about_the_sensitive():
                self.screening = replace(self.screening, rail=self.state.last_rail, layer="topic")
            self.trace.add("screen", ms=self.trace.elapsed_ms - began, **asdict(self.screening))
        self.private = self.screening.rail is Rail.CRISIS

    def _still_asks_about_the_sensitive(self) -> bool:
        """After "my father is ill", "when will it end?" is a medical question too."""
        was_sensitive = self.state.last_rail in REFERRAL_RAILS
        innocent = self.screening.rail in (Rail.OK, Rail.OFF_TOPIC)
        return was_sensitive and innocent and points_back(self.turn.text)

    def _misread_for_want_of(self, recent: list[str]) -> bool:
        """Alone, "how long will it go on?" looks like a question about a life."""
        found = self.screening
        refused = found.rail is Rail.OFF_TOPIC or found.kind is Kind.LIFESPAN
        if not refused or not points_back(self.turn.text):
            return False
        meant = understand(next((each for each in reversed(recent) if not points_back(each)), ""))
        return not meant.subjects & {"topic", "unknown"} and not meant.simple

    def _fixed(self) -> Text:
        self.voice, self.model, self.topic = "fixed", "", ""
        again = self.state.gentle_turns == GENTLE_TURNS
        if self.screening.rail is Rail.CRISIS or self.screening.kind is Kind.EMERGENCY:
            self.private = True
            self.state = replace(self.state.without_pending(), gentle_turns=GENTLE_TURNS)
        elif self.state.gentle_turns and self.screening.rail is Rail.OFF_TOPIC:
            # Someone who was just in distress and keeps talking is not to be steered to a chart.
            return Text(care.gentle_line(self.lang, self.country))
        self.trace.add("route", route="fixed")
        return Text(care.fixed_reply(self.screening, self.lang, self.country, again=again))

    def _resolve(self) -> Resolution:
        turn = self.turn
        resolver = Resolver(places(), turn.at.astimezone(_EARLIEST_ZONE).date(), self.lang)
        if turn.details:
            found = resolver.from_details(self.state, turn.details)
        else:
            found = resolver.from_text(self.state, turn.text)
        self.trace.add("birth", given=found.given, asked=bool(found.reply))
        return found

    def _missing_chart(self, question: str) -> Whose | None:
        """Whose details must come first. A sensitive question is answered without them."""
        if self.screening.rail is not Rail.OK:
            return None
        ask = understand(question, self.state.thread)
        if self.state.subject is None:
            needed = ask.needs_partner or (ask.needs_chart and self.state.partner is None)
            return "subject" if needed else None
        return "partner" if ask.needs_partner and self.state.partner is None else None

    def _ask_for(self, whose: Whose, question: str) -> str:
        begun = (pending for pending in self.state.pending if pending.whose == whose)
        pending = next(begun, Pending(whose))
        rail = self.screening.rail
        self.state = replace(self.state, pending=(pending,), waiting=question, waiting_rail=rail)
        self.trace.add("route", route="birth form", whose=whose)
        return question_about(pending, self.lang)

    async def _read(self, found: Resolution, gentle: bool) -> AsyncGenerator[Event, None]:
        brief = await self._brief(found, gentle)
        voices = await lineup(brief, self.turn.model, only=self.turn.only_that_model)
        labels = [voice.label for voice in voices.voices]
        self.trace.add("route", route=voices.route, models=labels, skipped=voices.skipped)
        speech, proposed = Speech(brief, voices, self.trace), False
        try:
            async with aclosing(speech.run()) as events:
                async for event in events:
                    proposed = proposed or isinstance(event, MemoryProposal)
                    yield event
        finally:
            self.trace.calls += [call for voice in voices.voices for call in voice.calls]
            self.voice, self.model = speech.voice.kind, speech.voice.label
        after = speech.brief
        thread = dict(after.thread)
        if self.voice == "model":
            thread = overheard(brief.question, thread)
        self.state = replace(self.state, thread=thread, summary=after.summary)
        self.screening = after.screening
        if self.screening.fixed:
            yield Retracted()
            yield self._fixed()
            return
        for text in self._closing(speech):
            yield text
        # A model weaves a memory into its reading; the reader can only show that it was heard.
        if brief.memories and self.voice == "reader":
            line = say("remembered", self.lang, memory=plain(brief.memories[0]))
            if await speech.would_pass(line):
                yield Text(f"\n\n{line}", aside=True)
        fact = worth_keeping(brief.question) if after.may_remember and not proposed else None
        if fact and not await recall.is_known(brief, fact):
            yield MemoryProposal(fact)

    async def _brief(self, found: Resolution, gentle: bool) -> Brief:
        turn, state = self.turn, self.state
        history = (
            Said(past.number, say("private_question"), say("private_reply"))
            if past.private
            else Said(past.number, past.question, past.reply)
            for past in turn.history
            if past.number > state.summary.through
        )
        brief = Brief(
            question=found.question,
            lang=self.lang,
            at=turn.at,
            subject=state.subject,
            partner=state.partner,
            newly_given=found.given,
            here=turn.asker.here,
            screening=self.screening,
            gentle=gentle,
            history=tuple(history),
            summary=state.summary,
            thread=state.thread,
            user_id=turn.asker.user_id,
            may_remember=turn.asker.memory_on and not gentle and not self.screening.sensitive,
        )
        if not turn.asker.memory_on or gentle:
            return brief
        return replace(brief, memories=await recall.memories_for(brief))

    def _closing(self, speech: Speech) -> Iterator[Text]:
        """What a reply must not end without."""
        gap = "\n\n" if speech.said else ""
        if speech.needs:
            yield Text(gap + self._ask_for(speech.needs.whose, speech.brief.question))
            gap = "\n\n"
        elif not speech.said:
            raise RuntimeError("The gate passed none of the reader's reply.")
        rail = self.screening.rail
        if rail in REFERRAL_RAILS and not care.has_referral(rail, speech.said):
            yield Text(gap + care.referral(rail, self.lang))
        if speech.failure:
            reason = say(speech.failure, self.lang)
            yield Text("\n\n" + say(f"{self.voice}_answered", self.lang, reason=reason), aside=True)
