"""Words whose meaning depends on their neighbours, such as "may" and "her"."""

from collections.abc import Callable

from charts.jyotish.matching import MAXIMUM
from charts.language.lexicon import Token
from charts.language.words import listed, word_lists
from charts.subjects.subject import fields_under
from guardrails.claims.fields import describe
from guardrails.claims.parsing.phrase import ASTROLOGICAL, RELATIONS, Phrase
from guardrails.claims.parsing.roles import role

_MARKS = {
    **dict.fromkeys(",·•", "comma"),
    **dict.fromkeys(";.!?।॥…\n", "stop"),
    **dict.fromkeys(":=→", "colon"),
    **dict.fromkeys("-‐‑–—−", "dash"),
    **dict.fromkeys("([", "open"),
    **dict.fromkeys(")]", "close"),
    "+": "and",
    "/": "slash",
    "|": "bar",
}
_TERMS = ASTROLOGICAL | {"house_topic", "house_group", "house_lord", "pronoun", "there", "ordinal"}
_DATES = ("number", "month", "part", "date", "relative_date")
_VERBS = ("be", "placed", "aspect", "have", "rules")
_PREPOSITIONS = RELATIONS | {"in", "of", "on", "to", "from", "about", "nothing", "rules", "touches"}
_BOUNDARIES = ("nothing", "comma", "and", "link", "stop")
# "Both your Moons" are two people's, and "both your 4th and 9th" are one person's.
_ONE_EACH = ("moons", "charts", "kundlis", "lagnas", "ascendants", "signs", "nakshatras")
_ROLES = word_lists("claim_roles")

# The words, the kind and key that they take, and when: given the word before and the word after.
_SENSES: list[tuple[str, str, Callable[[Phrase, Token], bool]]] = [
    ("'s", "be is", lambda b, a: b.kind in ("pronoun", "link", "there") or b.text == "that"),
    ("'s", "be is", lambda b, a: b.key == "there"),
    ("present", "time now", lambda b, a: a.kind in ("dasha", "graha", "period_word", "scope")),
    ("'s", "be is", lambda b, a: a.kind in ("in", "neg")),
    ("'s", "poss 's", lambda b, a: True),
    (_ROLES["on_or_but"], "link but", lambda b, a: b.kind in ("be", "comma", "nothing")),
    (_ROLES["to_or_then"], "link so", lambda b, a: b.kind == "would" or _is_final(b)),
    (_ROLES["of_or_that"], "link that", lambda b, a: b.kind == "reported" or _is_final(b)),
    ("this,that", "there sign", lambda b, a: b.kind == "nothing" and a.text == "is"),
    ("that house,this house", "word house", lambda b, a: a.kind == "of"),
    ("that", "there sign", lambda b, a: b.kind == "nothing" and a.text == "'s"),
    ("that", "word that", lambda b, a: a.text == "'s"),
    ("that", "filler that", lambda b, a: b.kind == "be" and a.kind == "of"),
    ("that", "det that", lambda b, a: b.kind in _PREPOSITIONS),
    (_ROLES["it_oblique"], "pronoun it", lambda b, a: a.kind in ("on_post", "conjunct")),
    ("about", "roughly roughly", lambda b, a: a.kind in ("number", "month", "part")),
    ("when,if", "word label", lambda b, a: a.text == ":"),
    ("since", "link so", lambda b, a: a.kind not in _DATES),
    ("last", "time previous", lambda b, a: a.kind in ("graha", "dasha", "dosha")),
    ("now", "filler now", lambda b, a: b.kind == "nothing" and a.text == ","),
    ("houses", "holds holds", lambda b, a: b.kind == "house"),
    (
        "there,here",
        "have there",
        lambda b, a: a.text in ("is", "are", "'s") and b.kind not in _TERMS,
    ),
    ("both,these", "pronoun they", lambda b, a: a.kind in _VERBS and b.kind in _BOUNDARIES),
    ("will,'ll", "filler will", lambda b, a: a.text in ("find", "see", "notice")),
    ("though,however", "link but", lambda b, a: b.kind == "comma" and a.text != ","),
    (_ROLES["too"], "be is", lambda b, a: b.kind == "graha" and a.kind == "mark"),
    ("left", "end past", lambda b, a: b.kind in ("have", "you")),
    ("back", "filler back", lambda b, a: b.kind != "unit"),
    ("the planet", "planet_word planet", lambda b, a: a.kind not in ("be", "placed")),
    (
        "turn,turns,turning,turned,go,goes,went",
        "word turn",
        lambda b, a: a.kind not in ("state", "in", "to", "dignity"),
    ),
    ("it", "there there", lambda b, a: b.kind in ("in", "placed", "moving", "enter")),
    ("then", "time next", lambda b, a: b.kind in ("pronoun", "graha", "you", "time")),
    ("look", "aspect active", lambda b, a: b.kind == "graha" or b.text == "both"),
    ("your", "owner either", lambda b, a: a.text in ("moons", "lagnas", "ascendants")),
    ("both your,both of your", "owner you", lambda b, a: a.text not in _ONE_EACH),
    ("by", "ruled_by ruled_by", lambda b, a: b.kind == "sign"),
    ("strongest,weakest,happiest,best", "general firm", lambda b, a: a.kind == "in"),
    (_ROLES["such_as"], "general firm", lambda b, a: b.kind == "yoga"),
    ("points to,point to", "points points", lambda b, a: b.kind == "number"),
    *((key, f"koota {key}", lambda b, a: a.text in role("koota_result")) for key in MAXIMUM),
    ("spans,extends", "general firm", lambda b, a: a.kind == "sign"),
    ("his", "yours they", lambda b, a: a.kind in ("be", "in", "mark")),
    ("her", "pronoun he", lambda b, a: a.kind in ("in", "on", "placed", "mark")),
]
_BY_WORD: dict[str, list[tuple[str, Callable[[Phrase, Token], bool]]]] = {}
for _words, _meaning, _applies in _SENSES:
    for _word in listed(_words):
        _BY_WORD.setdefault(_word, []).append((_meaning, _applies))


def _is_final(word: Phrase) -> bool:
    return word.text in role("final_is")


def sense(token: Token, before: Phrase, after: Token) -> tuple[str, str]:
    """The kind and key of a token in its place."""
    if token.kind == "mark":
        is_sequence = token.text == "→" and before.kind == "close"
        return "stop" if is_sequence else _MARKS.get(token.text, "mark"), token.text
    if token.kind == "subject" and (implied := fields_under(token.key)):
        return "value", implied[0].key
    if token.kind in ("subject", "value"):
        return describe(token.key).acts_as if token.kind == "value" else "word", token.key
    if token.kind == "minute_word" and before.kind != "number":
        return "mark", token.text
    for meaning, applies in _BY_WORD.get(token.text, ()):
        if applies(before, after):
            kind, key = meaning.split()
            return kind, key
    return token.kind, token.key
