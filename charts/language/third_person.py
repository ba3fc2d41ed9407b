"""Turning words written to "you" into words about someone else.

Each language has its rules in third_person.toml. Hindi and Hinglish need only `replace`, since
the honorific takes the same verbs in both persons. English also has cases and verbs to agree.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from charts.language.messages import FOLDER, read
from charts.language.spelling import INDIC
from charts.language.wording import capitalised

_LETTER = rf"A-Za-z{INDIC}"
# A placeholder is one token, so that a message can be turned before it is filled in.
_TOKEN = re.compile(r"(\{[^{}]*\}|\"[^\"]*\"|“[^”]*”|[A-Za-z]+(?:['’-][a-z]+)*|[,.;:?!\n])")
_ENDS = frozenset(".;:?!\n")
_DEVANAGARI_STOPS = "।॥"


@lru_cache(maxsize=4096)
def in_third_person(text: str, lang: str, gender: str = "") -> str:
    """`gender` is "f", "m" or empty."""
    rules = _rules(lang)
    if "pronouns" in rules:
        return _English(text, rules["pronouns"][gender or "unknown"]).turned()

    def replaced(found: re.Match[str]) -> str:
        word = rules["replace"].get(found[0].lower(), found[0])
        return capitalised(word) if found[0][0].isupper() else word

    return _replaceable(lang).sub(replaced, text)


def _rules(lang: str) -> Mapping[str, Any]:
    file = FOLDER / lang / "third_person.toml"
    return read(file) if file.exists() else {"replace": {}}


@cache
def _replaceable(lang: str) -> re.Pattern[str]:
    phrases = sorted(_rules(lang)["replace"], key=len, reverse=True)
    words = "|".join(map(re.escape, phrases)) or "(?!)"
    ends = rf"(?:(?![{_LETTER}])|(?=[{_DEVANAGARI_STOPS}]))"
    return re.compile(rf'"[^"]*"|“[^”]*”|(?<![{_LETTER}{{])(?:{words}){ends}', re.IGNORECASE)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(_rules("en")["words"][name].split())


class _English:
    def __init__(self, text: str, pronouns: Mapping[str, str]) -> None:
        self._pieces = _TOKEN.split(text)  # every second one is a token
        self._tokens = [token.lower().replace("’", "'") for token in self._pieces[1::2]]
        self._pronouns = pronouns
        self._is_singular = pronouns["you"] != "they"

    def turned(self) -> str:
        for at, token in enumerate(self._tokens):
            if token == "you":
                self._you(at)
            elif token in self._pronouns:
                self._put(at, self._pronouns[token])
            elif self._is_imperative(at):
                self._put(at, f"{self._pronouns['you']} {_rules('en')['suggests']} {token}")
        return "".join(self._pieces)

    def _at(self, at: int) -> str:
        return self._tokens[at] if 0 <= at < len(self._tokens) else "."

    def _put(self, at: int, word: str) -> None:
        is_capital = self._pieces[2 * at + 1][0].isupper()
        self._pieces[2 * at + 1] = capitalised(word) if is_capital else word

    def _past_adverbs(self, at: int) -> int:
        while self._at(at) in _words("adverbs") or (
            self._at(at).endswith("ly") and self._at(at) not in _words("verbs")
        ):
            at += 1
        return at

    def _you(self, at: int) -> None:
        before, verb = self._at(at - 1), self._past_adverbs(at + 1)
        is_question = before in _words("auxiliaries") and self._sentence(at)[-1] == "?"
        if is_question:
            self._put(at, self._pronouns["you"])
            self._agree(at - 1)
        elif self._is_subject(at, self._at(verb)):
            self._put(at, self._pronouns["you"])
            self._agree(verb)
            self._agree_later_verbs(verb)
        elif before == "of" and self._at(at - 2) in ("two", "both", "each", "either", "neither"):
            self._put(at, _rules("en")["pronouns"]["unknown"]["you_as_object"])
        else:
            self._put(at, self._pronouns["you_as_object"])

    def _is_subject(self, at: int, following: str) -> bool:
        before = self._at(at - 1)
        is_verb = _is_verb(following) and following not in ("is", "has")
        if before in _ENDS or before == ",":
            return following not in _ENDS
        if before in _words("conjunctions"):
            is_word = following.endswith("ed") or following not in _words("not_verbs") | _ENDS
            return is_verb or (is_word and before not in _words("also_prepositions"))
        # "The help you give", but "it can help you give".
        is_noun = _stem(before) in _words("also_nouns") and self._is_determined(at - 1)
        if before in _words("reporting") and self._at(at - 2) != "who":
            return is_verb and following in _words("auxiliaries")
        takes_object = before in _words("prepositions") or _stem(before) in _words("transitive")
        is_relative = self._at(at - 2) in ("that", "who", "which")
        is_free = following == "are" and before not in _words("prepositions") and not is_relative
        return is_verb and (is_free or (is_noun and not is_relative) or not takes_object)

    def _is_determined(self, at: int) -> bool:
        before = self._at(at - 1)
        is_marked = before in _words("determiners") or before in _words("prepositions") - {"to"}
        return is_marked or before in _ENDS or self._at(at - 2) in ("the", "a", "an")

    def _agree(self, at: int) -> None:
        verb = self._at(at)
        if self._is_singular and verb.isalpha() | ("'" in verb) and not _is_unchanging(verb):
            self._put(at, _singular(verb))

    def _agree_later_verbs(self, first: int) -> None:
        """ "You listen well and speak little"."""
        # After a modal or a "to", a later verb may hang on that instead, and then stays as it is.
        begins = max((n for n in range(first) if self._tokens[n] in _ENDS), default=-1) + 1
        earlier = self._tokens[begins : first + 1]
        hangs = self._is_imperative(begins) or not _words("modals").isdisjoint(earlier)
        at = first + 1
        while (token := self._at(at)) not in _ENDS and token not in _words("new_clause"):
            hangs = hangs or token in _words("modals") or token in _words("causative")
            hangs = hangs or (token == "to" and self._is_infinitive(at))
            if token in ("and", "but", "or", "yet", "then", ","):
                verb = self._past_adverbs(at + 1)
                word, is_marked = self._at(verb), self._at(at + 1) in _words("habitual")
                is_finite = word in _words("always_finite") or (is_marked and _is_verb(word))
                is_plain = word in _words("verbs") and self._acts(verb) and not hangs
                is_ours = token != "," or self._at(first) != "are" or is_finite
                if (is_finite and not self._is_inside_modal(first, word)) or (is_plain and is_ours):
                    self._agree(verb)
            at += 1

    def _is_infinitive(self, to: int) -> bool:
        return self._at(to - 1) in ("tend", "likely") or _is_verb(self._at(to + 1))

    def _is_inside_modal(self, first: int, word: str) -> bool:
        return self._at(first) in _words("modals") and word not in ("are", "tend")

    def _acts(self, at: int) -> bool:
        """Whether a word that may be a noun is followed as a verb would be."""
        following = self._at(at + 1)
        if self._at(at) not in _words("also_nouns"):
            return following not in _words("auxiliaries")
        is_adverb = following.endswith("ly") or following in _words("adverbs")
        return is_adverb or following in _words("determiners") | _words("after_a_verb")

    def _sentence(self, at: int) -> list[str]:
        end = next((n for n in range(at, len(self._tokens)) if self._tokens[n] in _ENDS), None)
        return self._tokens[at:] if end is None else self._tokens[at : end + 1]

    def _is_imperative(self, at: int) -> bool:
        token, following = self._tokens[at], self._at(at + 1)
        if self._at(at - 1) not in (".", "!", "\n") or token not in _words("imperatives"):
            return False
        sentence = self._sentence(at)
        if sentence[-1] != "." or following == "you" or {"i", "me"} & {*sentence}:
            return False
        if token in _words("also_nouns"):
            return following in _words("determiners") - {"that"} or following in ("what", "about")
        return following not in _words("auxiliaries") and following not in _ENDS


def _is_verb(word: str) -> bool:
    known = word in _words("verbs") or word in _words("auxiliaries") or word in _words("past")
    return known or (word.endswith("ed") and word not in _words("not_verbs"))


def _is_unchanging(verb: str) -> bool:
    is_past = verb in _words("past") or (verb.endswith("ed") and verb not in _words("verbs"))
    return is_past or verb in _words("modals")


def _stem(verb: str) -> str:
    forms = [re.sub(r"(?:s|es|ed|d|ing)$", "", verb), verb[:-1], re.sub("ie[sd]$", "y", verb)]
    forms += [re.sub("ing$", "e", verb), re.sub(r"(.)\1(?:ing|ed)$", r"\1", verb)]
    return next((form for form in (verb, *forms) if form in _words("transitive")), verb)


def _singular(verb: str) -> str:
    if irregular := _rules("en")["singular"].get(verb):
        return str(irregular)
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if re.search("(?:s|x|z|ch|sh|o)$", verb) else "s")
