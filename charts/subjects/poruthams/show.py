"""The ten poruthams, each with what was compared and its rule."""

from charts.jyotish.poruthams import KEYS
from charts.language.wording import Wording, capitalised
from charts.subjects import poruthams
from charts.subjects.parts import Card, Fact, Facts, Json, Text
from charts.subjects.poruthams.telling import working_of
from charts.subjects.sheet import Sheet


def card(sheet: Sheet, words: Wording) -> Card:
    def fact(key: str) -> Fact:
        entry = poruthams.agrees.entry(sheet, key)
        label, meaning, rule = (entry.words(words, name) for name in ("label", "meaning", "rule"))
        detail = f"{words.sentence(working_of(sheet, key, words))} {rule}"
        return Fact(capitalised(label), meaning, verdict(sheet, key, words), detail)

    parts = (Facts(list(map(fact, KEYS))), Text(words.say("poruthams.about"), "method"))
    return Card("poruthams", words.say("poruthams.title"), words.say("poruthams.gloss"), parts)


def verdict(sheet: Sheet, key: str, words: Wording) -> str:
    name = {True: "yes", False: "no", None: "open"}[poruthams.agrees(sheet, key).known]
    return words.say(f"poruthams.cell.{name}")


def json(sheet: Sheet) -> Json:
    count = poruthams.count(sheet)
    return {
        "poruthams": {key: poruthams.agrees(sheet, key).known for key in KEYS},
        "porutham_count": count.known,
        "porutham_range": count.ends,
    }
