"""Talking to the reader alone, with no screening and no birth reader in front of it."""

import datetime as dt
from dataclasses import dataclass, field, replace

from charts.jyotish.birth import Birth
from charts.language.detection import detect_language
from charts.language.sentences import split
from charts.person import Person, Someone
from charts.setting import Setting
from chat.question.hearing import hear_question
from chat.question.question import Question
from chat.question.who import whom
from chat.turn.state import State
from chat.voices.interface import BirthNeeded, Brief, Consulted, Thread, ToolUse
from chat.voices.reader.voice import read
from guardrails.rails import Rail, Screening

AT = dt.datetime(2026, 12, 25, 6, tzinfo=dt.UTC)
INDIA = dt.timedelta(hours=5, minutes=30)


def born(date, time, lat=28.6, lon=77.2, place="Delhi", **person):
    return Person(Birth(date, time, lat, lon, INDIA, place, "Asia/Kolkata"), **person)


# Virgo lagna; Mars in the 1st, Moon in Pisces in the 7th, Sun and Venus in Cancer in the 11th.
ASHA = born(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, "Mumbai, Maharashtra, India")
HUSBAND = born(dt.date(1992, 3, 3), dt.time(18, 15), relation="husband")
UNTIMED = born(dt.date(1988, 11, 3), None)


@dataclass
class Talk:
    subject: Person | None = ASHA
    partner: Person | None = None
    at: dt.datetime = AT
    thread: dict = field(default_factory=dict)
    consulted: Consulted = field(default_factory=Consulted)
    needs: Someone | None = None
    about: tuple = ()
    tools: list = field(default_factory=list)
    zone: str = ""

    def ask(self, question, lang=None, rail=Rail.OK):
        asked = hear_question(question, self.thread) if question else Question()
        state = State.of(self.subject, self.partner)
        meant = whom(question, asked, replace(state.company, about=self.about or state.about))
        self.about = tuple(person.id for person in meant.people)
        brief = Brief(
            question,
            lang or detect_language(question),
            Setting(self.at, zone=self.zone),
            *(() if meant.wanted and asked.needs_chart else meant.people),
            people=state.people,
            asked=asked,
            screening=Screening(rail),
            thread=self.thread,
        )
        reply, self.consulted, self.needs = "", Consulted(), None
        self.tools = []
        for utterance in read(brief):
            match utterance:
                case str():
                    reply += utterance
                case Thread(notes):
                    self.thread = notes
                case ToolUse():
                    self.tools.append(utterance)
                case Consulted():
                    self.consulted = utterance
                case BirthNeeded():
                    self.needs = meant.wanted
        return reply


def first_sentence(reply):
    return next(iter(split(reply)))
