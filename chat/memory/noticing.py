"""Spotting something that she might like us to remember. Nothing is kept until she agrees."""

import re
import tomllib
from functools import cache
from pathlib import Path

from chat.memory.scrubbing import REMOVED, scrub
from guardrails.rails import Rail
from guardrails.screening.screen import screen_phrases
from guardrails.sentences import split
from guardrails.vocabulary import terms

LONGEST = 300
_CUES = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
_LETTER = r"[\w\u0900-\u0963]"


def worth_keeping(message: str) -> str | None:
    """The first thing that the message says about her life, in her own words."""
    for sentence in split(message.replace("’", "'")):
        if asked := _cue("asked").match(sentence.strip()):
            return fit_to_keep(sentence.strip()[asked.end() :].rstrip("?"))
        if _cue("not_told").match(sentence.strip()):
            continue
        statement, *question = _cue("question").split(f" {sentence}", maxsplit=1)
        if question and (whole := _cue("through_verb").match(statement)):
            statement = whole[0]
        tells = _cue("fact").search(statement) or is_topic(statement)
        if tells and "?" not in statement and (fact := fit_to_keep(statement)):
            return fact
    return None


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
        area: re.compile(rf"(?<!{_LETTER})(?:{words})(?!{_LETTER})", re.IGNORECASE)
        for area, words in _CUES["areas"].items()
    }


@cache
def _cue(name: str) -> re.Pattern[str]:
    cue = _CUES[name]
    source = cue if isinstance(cue, str) else rf"(?<!\w)(?:{'|'.join(cue)})"
    return re.compile(source, re.IGNORECASE)
