"""One turn. The socket, the plain form, `ask` and `run_eval` all consume `run_turn`."""

import logging
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from dataclasses import asdict, replace

from charts.gazetteer import places
from charts.language.detection import detect_language
from charts.language.wording import escaped, say
from charts.person import Person, Someone
from charts.setting import latest_date
from charts.subjects.pointer import Pointed
from charts.subjects.sheet import Sheet
from chat.memory import recall, requests
from chat.memory.noticing import worth_keeping
from chat.question.company import Whom
from chat.question.hearing import hear_question
from chat.question.query import Query
from chat.question.question import Question
from chat.question.sensing import Embedded
from chat.tracing.trace import Trace
from chat.turn import addressing, errands
from chat.turn.aiming import aim, with_saved
from chat.turn.births import Resolution, Resolver
from chat.turn.care_cues import focus_of, in_conversation
from chat.turn.closing import last_words
from chat.turn.events import (
    ChartChanged,
    Done,
    Event,
    Held,
    Past,
    Reading,
    Retracted,
    Screened,
    Text,
    Turn,
    VoiceKind,
)
from chat.turn.gated import Speech
from chat.voices.interface import Brief, Judged, MemoryProposal, Said
from chat.voices.model.lineup import lineup
from chat.voices.reader import tapped
from chat.voices.reader.voice import overheard
from guardrails import fairness
from guardrails.care import replies as care
from guardrails.care.cues import beside_reassurance, cues_in
from guardrails.policy import Cues, Decision, decide
from guardrails.rails import Care, Rail, Screening
from guardrails.screening.screen import ascreen

logger = logging.getLogger(__name__)

_MESSAGES_SCREENED = 3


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
        helpline = care.helpline_line(answer.lang, answer.country)
        apology = f"{say('turn.failed', answer.lang)} {helpline}"
        last = Text(f"\n\n{apology}" if reply else apology, aside=True)
        reply, failed = reply + last.text, True
        yield last
    decision = answer.decision
    yield Done(
        reply=reply,
        voice=answer.voice,
        model=answer.model,
        rail=decision.screening.rail,
        care=decision.care,
        flagged=flagged,
        failed=failed,
        private=decision.private,
        built_up=decision.screening.layer == "context" and decision.care is not Care.NONE,
        topic="" if decision.private or answer.gentle else answer.topic,
        state=answer.state if answer.state.is_asking else answer.state.without_pending(),
        trace=answer.trace,
        judged=None if failed or decision.fixed else answer.judged,
        heard=answer.heard,
        about=() if failed or decision.fixed else answer.about,
        clarifies=not (failed or decision.fixed) and answer.clarifies,
    )


class _Answer:
    """The steps of a turn, and what they have decided so far."""

    def __init__(self, turn: Turn, trace: Trace) -> None:
        self.turn, self.trace = turn, trace
        usual = turn.state.lang or turn.asker.lang
        self.lang = usual if turn.details else detect_language(turn.text, usual)
        self.country = turn.asker.country
        self.state = replace(turn.state, lang=self.lang)
        self.gentle = turn.state.gentle_turns > 0
        self.cues = Cues(gives_birth=turn.details is not None)
        # Her words are private until screening has seen them.
        self.decision = Decision(Screening(), Care.NONE, "answer", turn.state, private=True)
        self.voice: VoiceKind = "fixed"
        self.model = self.topic = ""
        self.judged: Judged | None = None
        self.heard = Question()  # in the whole message, birth details and all
        self.embedded: Embedded = {}
        self.whom = Whom()
        self.about: tuple[Person, ...] = ()

    @property
    def clarifies(self) -> bool:
        return bool(self.state.doubt or (self.voice == "reader" and self.heard.choices))

    async def events(self) -> AsyncGenerator[Event, None]:
        screening = await self._screen()
        self.decision = decide(screening, self.cues, self.turn.state)
        found = None
        # Help that is needed now does not wait for the place index or the reader.
        is_doubtful = screening.layer == "classifier" and screening.rail in self.cues.groundless
        if not self.decision.screening.urgent or screening.layer == "context" or is_doubtful:
            found = await fairness.run(self._hear)
            self.decision = decide(screening, self.cues, self.turn.state)
        decision = self.decision
        self.trace.add(
            "care", care=decision.care, rail=decision.screening.rail, reply=decision.reply
        )
        yield Screened(decision.screening, decision.private)

        if found is None or decision.fixed:
            for event in self._declined(found):
                yield event
        else:
            async with aclosing(self._respond(found)) as events:
                async for event in events:
                    yield event
        if line := self.decision.helpline:
            yield Text(f"\n\n{care.written(line, self.lang, self.country)}", aside=True)

    async def _screen(self) -> Screening:
        turn = self.turn
        if turn.details:
            return Screening()
        # Once a crisis has passed, its words no longer colour what follows.
        has_passed = turn.state.had_crisis and not self.gentle
        past = turn.history[-_MESSAGES_SCREENED:]
        recent = [each.question for each in past if not (each.private and has_passed)]
        began = self.trace.elapsed_ms
        screening = await ascreen(turn.text, recent)
        self.embedded, noted = screening.embedded, asdict(replace(screening, embedded={}))
        del noted["embedded"]
        self.trace.add("screen", ms=self.trace.elapsed_ms - began, **noted)
        self.cues = cues_in(turn.text)
        if self.gentle and self.cues.reassurance == "with_more" and screening.layer != "phrase":
            rest = await ascreen(beside_reassurance(turn.text) or "", [])
            self.cues = replace(self.cues, rest=rest)
        return screening

    def _hear(self) -> Resolution:
        """Read any birth details, and complete the cues."""
        if self.turn.details:
            return self._resolve()
        self.heard = self._question(self.turn.text)
        fairness.give_way()
        found = self._resolve()
        fairness.give_way()
        self.cues = in_conversation(self.cues, self.turn, self.heard, found)
        if found.had_details and not self.cues.gives_birth:
            return Resolution(self.state.without_pending(), self.turn.text, had_details=False)
        return found

    def _question(self, text: str, message: str = "") -> Question:
        fairness.give_way()
        screening = self.decision.screening
        is_troubled = self.gentle or self.state.confiding or screening.struggling
        wary = is_troubled or screening.urgent or screening.rail is Rail.OFF_TOPIC
        return hear_question(text, self.state.thread, self.embedded, message=message, wary=wary)

    def _declined(self, found: Resolution | None) -> Iterator[Event]:
        """A birth that came with a question that we turn down is kept for her next."""
        screening = self.decision.screening
        if not (found and found.given) or screening.urgent or screening.rail is Rail.INJECTION:
            yield self._fixed()
            return
        self.state = found.state.without_pending()
        reply = self._fixed()
        yield ChartChanged(self.state, found.given)
        yield from found.notices
        yield reply
        for line in found.read_back:
            yield Text(f"\n\n{line}", aside=True)

    def _fixed(self) -> Text:
        decision = self.decision
        self.voice, self.model, self.topic = "fixed", "", ""
        self.state = self.state.with_care(decision.state)
        if decision.screening.urgent or decision.reply == "farewell":
            self.state = self.state.without_pending()
        self.trace.add("route", route="fixed")
        return Text(self._opening() + care.reply_to(decision, self.lang, self.country))

    def _opening(self) -> str:
        return f"{care.opening(self.decision, self.lang)}\n\n" if self.decision.opening else ""

    async def _respond(self, found: Resolution) -> AsyncGenerator[Event, None]:
        self.state, self.topic = found.state.with_care(self.decision.state), found.question
        self.about = found.given
        if found.given:
            yield ChartChanged(self.state, found.given)
        if opening := self._opening():
            yield Text(opening)
        for notice in found.notices:
            yield notice

        if found.reply:
            if found.question not in ("", self.turn.text):
                self.heard = await fairness.run(self._question, found.question)
            yield Text(found.reply)
        else:
            brief = await fairness.run(self._brief, found)
            if brief.asked.queries[0].kind in requests.KINDS and not brief.listening:
                said, self.state = await errands.about_memories(brief, self.turn.asker, self.state)
                for each in said:
                    yield each
            elif addressing.must_ask_first(brief, self.whom):
                yield Text(self._ask_first(brief.question))
            else:
                yield Reading(brief.concerned)
                async with aclosing(self._read(brief)) as events:
                    async for event in events:
                        yield event
        if not self.decision.fixed:
            for line in found.read_back:
                yield Text(f"\n\n{line}", aside=True)

    def _resolve(self) -> Resolution:
        turn = self.turn
        before = turn.history[-1].question if turn.history else ""
        resolver = Resolver(places(), latest_date(turn.setting.now), self.lang, self.heard, before)
        if turn.details:
            found = resolver.from_details(self.state, turn.details)
        else:
            found = resolver.from_text(with_saved(self.state, turn.saved, turn.text), turn.text)
        self.trace.add("birth", given=len(found.given), asked=bool(found.reply))
        return found

    def _ask_first(self, question: str) -> str:
        if not self.whom.choices:
            return self._ask_for(None, question)
        self.trace.add("route", route="whom")
        self.state, asked = addressing.ask_which(self.state, self.whom, question)
        return asked

    def _ask_for(self, who: Someone | None, question: str) -> str:
        who = who or self.whom.wanted or (Someone("partner") if self.state.herself else Someone())
        self.trace.add("route", route="birth form", whose="another" if who.relation else "hers")
        gently = self.decision.private
        self.state, asked = addressing.ask_for_birth(self.state, who, question, gently=gently)
        return asked

    async def _read(self, brief: Brief) -> AsyncGenerator[Event, None]:
        if self.turn.asker.memory_on and not (brief.gentle or brief.tender):
            brief = replace(brief, memories=await recall.memories_for(brief))
        voices = await lineup(brief, self.turn.model, only=self.turn.only_that_model)
        if brief.asked.queries[0].kind == "sum_up" and not voices.voices:
            self.voice = "reader"
            briefly = "briefly" in brief.asked.queries[0].cues
            yield Text(
                errands.summed_up(brief.thread, self.turn.history, self.lang, briefly=briefly)
            )
            return
        labels = [voice.label for voice in voices.voices]
        self.trace.add("route", route=voices.route, models=labels, skipped=voices.skipped)
        speech, proposed = await fairness.run(Speech, brief, voices, self.trace), False
        try:
            async with aclosing(speech.run()) as events:
                async for event in events:
                    proposed = proposed or isinstance(event, MemoryProposal)
                    yield event
        finally:
            self.trace.calls += [call for voice in voices.voices for call in voice.calls]
            self.voice, self.model = speech.voice.kind, speech.voice.label or speech.model
        after, self.judged = speech.brief, speech.judged
        thread = dict(after.thread)
        if self.voice == "model":
            thread = await fairness.run(overheard, brief.asked, thread)
        self.state = replace(self.state, thread=thread, summary=after.summary)
        if after.screening != brief.screening:
            concern = replace(after.screening, struggling=brief.screening.struggling)
            self.decision = decide(concern, self.cues, self.turn.state)
            self.state = self.state.with_care(self.decision.state)
        if self.decision.fixed:
            yield Retracted()
            yield self._fixed()
            return
        for text in self._closing(speech):
            yield text
        if not speech.needs and (note := addressing.note_on(brief, self.whom)):
            yield Text(f"\n\n{note}", aside=True)
        # A model weaves a memory into its reading; the reader can only show that it was heard.
        if brief.memories and self.voice == "reader":
            line = say("turn.remembered", self.lang, memory=escaped(brief.memories[0]))
            if await speech.would_pass(line):
                yield Text(f"\n\n{line}", aside=True)
        fact = worth_keeping(brief.question) if self._may_remember and not proposed else None
        if fact and not await recall.is_known(brief, fact):
            yield MemoryProposal(fact)

    @property
    def _may_remember(self) -> bool:
        delicate = self.gentle or self.decision.private or self.decision.screening.sensitive
        return self.turn.asker.memory_on and not delicate

    def _brief(self, found: Resolution) -> Brief:
        turn, decision = self.turn, self.decision
        listening = decision.reply == "listen"
        about = None
        if turn.about:
            about = turn.about.follow(Sheet(turn.setting, *self.state.company.focus[:1]))
        # The words of a tapped question say "my" of whichever chart the page showed.
        asks = replace(
            found, state=self.state, question="" if about or self._season else found.question
        )
        aimed = aim(
            turn.text, asks, self._asked(found, about), self.heard, turn.state, self._question
        )
        state, self.whom = aimed.state, aimed.whom
        self.state, self.about = state, () if listening else aimed.concerned or found.given
        self.heard = aimed.asked
        subject, partner, *_ = (*(() if listening else aimed.whom.people), None, None)
        return Brief(
            question=found.question,
            asked=aimed.asked,
            lang=self.lang,
            setting=Sheet(turn.setting, *filter(None, [subject])).setting,
            subject=subject,
            partner=partner,
            people=() if listening else state.people,
            newly_given=bool(found.given),
            about=about,
            screening=decision.screening,
            gentle=self.gentle,
            tender=decision.private or turn.state.confiding,
            consoled=bool(decision.opening),
            listening=listening,
            history=tuple(
                self._as_said(past) for past in turn.history if past.number > state.summary.through
            ),
            summary=state.summary,
            thread=state.thread,
            user_id=turn.asker.user_id,
            # A model that has read a check-in could make a memory of it at any later turn.
            may_remember=self._may_remember and not state.check_ins,
        )

    @property
    def _season(self) -> Query | None:
        """The months that she tapped on the Year ahead page."""
        pointer = self.turn.about
        return tapped.season_query(pointer, self.turn.setting.today) if pointer else None

    def _asked(self, found: Resolution, about: Pointed | None) -> Question | None:
        if about and (tapped_on := tapped.query(about)):
            return Question((tapped_on,))
        if self._season:
            return Question((self._season,))
        text = (focus_of(found.question) if self.decision.private else "") or found.question
        if not text and found.given and self.heard.queries[0].is_named_outright:
            return self.heard  # its few words stood among the birth details
        if text in ("", self.turn.text):
            return self.heard if text else None
        is_of_this_turn = found.had_details and found.question != self.turn.state.waiting
        return self._question(text, self.turn.text if is_of_this_turn else "")

    def _as_said(self, past: Past) -> Said:
        """Of all words of distress, a model sees again only a check-in that a model answered."""
        if past.private and (past.voice != "model" or self.state.had_crisis):
            return Said(past.number, say("turn.private_question"), say("turn.private_reply"))
        return Said(past.number, past.question, past.reply)

    def _closing(self, speech: Speech) -> Iterator[Text]:
        gap = "\n\n" if speech.said else ""
        if speech.needs and speech.brief.listening:
            if not speech.said:
                yield Text(care.written("here_for_you", self.lang, self.country))
        elif speech.needs:
            yield Text(gap + self._ask_for(speech.needs.who, speech.brief.question))
            gap = "\n\n"
        elif not speech.said:
            raise RuntimeError("The gate passed none of the reader's reply.")
        yield from last_words(speech, self.decision.screening.rail, self.lang, gap)
