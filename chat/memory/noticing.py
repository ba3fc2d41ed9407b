"""Spotting something that she might like us to remember. Nothing is kept until she agrees."""

import re
from functools import cache

from charts.language.lexicon import terms
from charts.language.sentences import split
from charts.language.spelling import INDIC
from charts.language.words import either, word_lists
from chat.memory.scrubbing import REMOVED, scrub
from guardrails.rails import Rail
from guardrails.screening.screen import screen_phrases

LONGEST = 300
_WORDS = word_lists("memory")
_LETTER = rf"[\w{INDIC}]"
# Where each list of words/memory.toml stands in a sentence.
_CUES = {
    "asked": r"(?<!\S)(?:{polite} |{that} ){{0,3}}{asked}(?: {that}){{0,2}}(?=[\s,.:।]|$)",
    "topic": r"(?<!\w){topic}",
    "fact": r"(?<!\w){fact}",
    "named": r"{named} \S+",
    "not_told": "{not_told} ",
    "through_verb": ".* {last_verb}(?=[ ,]|$)",
    "question": ",? (?:{joining} )?{question}(?: |$)",
}


def worth_keeping(message: str) -> str | None:
    """The first thing that the message says about her life, in her own words."""
    for sentence in split(message.replace("’", "'")):
        if _cue("asked").match(sentence.strip()):
            return asked_to_keep(sentence)
        if _cue("not_told").match(sentence.strip()):
            continue
        statement, *question = _cue("question").split(f" {sentence}", maxsplit=1)
        if question and (whole := _cue("through_verb").match(statement)):
            statement = whole[0]
        tells = _cue("fact").search(statement) or is_topic(statement)
        if tells and "?" not in statement and (fact := fit_to_keep(statement)):
            return fact
    return None


def asked_to_keep(message: str) -> str | None:
    """What she outright asks us to remember, whether the asking comes before it or after."""
    before, *after = _cue("asked").split(message.replace("’", "'"), maxsplit=1)
    sides = (side.strip(" ,.:;-?।") for side in (before, *after))
    return fit_to_keep(max(sides, key=len)) if after else None


def says(name: str, text: str) -> bool:
    """Whether the text has a word of that list in words/memory.toml."""
    pattern = rf"(?<!{_LETTER}){either(_WORDS[name])}(?!{_LETTER})"
    return bool(re.search(pattern, text, re.IGNORECASE))


def fit_to_keep(text: str) -> str | None:
    """The text scrubbed, or None where it is about a chart, sensitive, empty or too long."""
    fact = scrub(text[: 2 * LONGEST]).strip(" ,;:-")
    if not fact.replace(REMOVED, "").strip(" .") or max(len(text), len(fact)) >= LONGEST:
        return None
    # Charts are computed, never remembered: a remembered placement could be a false one.
    if terms(_cue("named").sub("", fact)) or screen_phrases(fact).rail is not Rail.OK:
        return None
    stop = "।" if "\u0900" <= fact[-1] <= "\u0963" else "."
    return fact[0].upper() + fact[1:] + ("" if fact.endswith((".", "!", "।")) else stop)


def areas_named(text: str) -> set[str]:
    """The parts of life that words about jobs, relatives and the like point to."""
    return {area for area, words in _areas().items() if words.search(text)}


def is_topic(text: str) -> bool:
    return bool(_cue("topic").search(text))


@cache
def _areas() -> dict[str, re.Pattern[str]]:
    return {
        area: re.compile(rf"(?<!{_LETTER}){either(words)}(?!{_LETTER})", re.IGNORECASE)
        for area, words in _WORDS["areas"].items()
    }


@cache
def _cue(name: str) -> re.Pattern[str]:
    lists = {key: either(patterns) for key, patterns in _WORDS.items()}
    return re.compile(_CUES[name].format_map(lists), re.IGNORECASE)
