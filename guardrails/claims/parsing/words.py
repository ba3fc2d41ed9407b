"""From text to words: terms and cues, with articles and owners folded into what they describe."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from charts.language.lexicon import Lexicon, Token, with_terms
from charts.language.spelling import letters
from charts.language.uncomputed import still_uncomputed
from charts.language.words import word_lists
from guardrails.claims.parsing.phrase import NOTHING, Phrase, first
from guardrails.claims.parsing.roles import role
from guardrails.claims.parsing.senses import sense

_END = Token("mark", "", 0, 0)
BULLET = re.compile(r"[\s>]*+(?:[-*+•]|\d{1,2}[.)])\s")
# What can stand between "your" and the thing that is yours.
_DESCRIBING = frozenset(
    {"word", "sign", "nakshatra", "dignity", "state", "house", "ordinal", "scope", "varga", "time"}
    | {"element", "dash", "lord", "house_lord", "sign_word", "star_word"}
)
_UNOWNED = frozenset({"of_post", "be", "in", "in_post", "on_post", "placed"})
_LONGEST_DESCRIPTION = 3


@cache
def lexicon() -> Lexicon:
    return with_terms(still_uncomputed(), word_lists("claims"))


_HE = ("pronoun", "he")


def words(
    text: str, names: Mapping[str, str], *, astrological: bool, is_users: bool = False
) -> list[Phrase]:
    """`names` gives the owner meant by each name of a person in play.

    In the user's own words, "my" is what "your" is in a reply.
    """
    start = bullet.end() if (bullet := BULLET.match(text)) else 0
    tokens = [t for t in lexicon().tokens(text, astrological=astrological) if t.start >= start]
    names_a_value = any(token.kind in ("value", "subject") for token in tokens)
    phrases: list[Phrase] = []
    for at, token in enumerate(tokens):
        before = phrases[-1] if phrases else NOTHING
        after = tokens[at + 1] if at + 1 < len(tokens) else _END
        kind, key = sense(token, before, after)
        if token.text == "may" and not _is_month(text, token, before, after):
            kind, key = "general", "soft"
        if token.text in role("i_or_in") and (before is NOTHING or before.text in role("asking")):
            kind, key = "mine", "mine"
        if kind == "mine" and is_users:
            kind, key = ("owner" if key == "my" else "you"), "you"
        is_place = before.kind == "in" or after.kind in ("star_word", "in_post")
        is_a_period = token.kind == "graha" and after.kind == "dasha"  # a man may be called Mangal
        # As it was typed, since the lexicon respells Karthik as a star.
        name = names.get(letters(text[token.start : token.end])) or names.get(token.text)
        if name and not (is_place or is_a_period):
            kind, key = "person", name
        elif _is_stranger(text, token, after):
            kind, key = "person", f"stranger {token.text}"
        elif _is_unlisted(text, token, after) and not (after.kind == "dasha" and names_a_value):
            kind, key = "uncomputed", "" if after.kind == "dasha" else "rare_yogas"
        if kind not in ("filler", "mark"):
            phrases.append(Phrase(kind, key, token.start, token.end, token.text))
    return _described(_with_owners(phrases))


def _is_month(text: str, may: Token, before: Phrase, after: Token) -> bool:
    is_capital = text[may.start].isupper() and (before is not NOTHING or after.kind == "mark")
    return is_capital or after.kind == "number" or (before.kind == "number" and len(before.key) < 3)


def _is_stranger(text: str, token: Token, after: Token) -> bool:
    """A capitalised name with no chart, as in "Rahul's Moon"."""
    return after.text == "'s" and token.kind == "word" and text[token.start].isupper()


def _is_unlisted(text: str, token: Token, after: Token) -> bool:
    """A yoga, dosha or dasha with a capitalised name that we do not know."""
    is_name = token.kind == "word" and text[token.start].isupper() and token.start > 0
    return (
        is_name
        and (after.text in ("yoga", "dosha") or text[after.start : after.end] == "dasha")
        and token.text not in role("of_life")
    )


def _with_owners(phrases: list[Phrase]) -> list[Phrase]:
    """Make one owner of "your husband's" or "Priya ki", and an owner of "that Moon of yours"."""
    result: list[Phrase] = []
    for phrase in phrases:
        before = result[-1] if result else NOTHING
        if phrase.kind in ("poss", "of_post") and before.kind == "person":
            result[-1] = replace(before, kind="owner")
        elif (
            phrase.kind in ("be", "in")
            and before.kind == "owner"
            and before.key not in ("you", "it")
        ):
            result[-1:] = [replace(before, kind="pronoun", key="yours", owner=before.key), phrase]
        elif phrase.text == "whose" and (named := first(result[-2:], "person")) is not NOTHING:
            result.append(replace(phrase, key=named.key))
        elif phrase.text == "born" and [(p.kind, p.key) for p in result[-2:-1]] == [_HE]:
            # A graha may be "he", but is never born.
            result[-2] = replace(result[-2], kind="you", key="they")
            result.append(phrase)
        elif phrase.kind == "own":
            is_hers = any(earlier.kind == "you" for earlier in result[-12:])
            result.append(replace(phrase, kind="owner", key="you" if is_hers else "it"))
        elif phrase.kind == "yours" and before.kind == "of" and len(result) > 1:
            result[-2:] = [replace(result[-2], owner=phrase.key)]
        elif phrase.kind == "yours":
            result.append(replace(phrase, kind="pronoun", key="yours", owner=phrase.key))
        elif phrase.kind in ("poss", "of_post") and before.kind == "time":
            continue
        else:
            result.append(phrase)
    return result


def _described(phrases: list[Phrase]) -> list[Phrase]:
    """Fold each article and owner into the words that follow it, up to the noun."""
    result: list[Phrase] = []
    owner, det, reach = "", "", 0
    for phrase in phrases:
        if phrase.kind == "owner":
            owner, reach = phrase.key, _LONGEST_DESCRIPTION
        elif phrase.kind == "det":
            det, owner = phrase.key, ""
        else:
            if phrase.kind == "ordinal" and phrase.text[0] > "9" and result:
                is_adverb = result[-1].kind == "word" and (result[-1].det or result[-1].owner)
                owner, det = ("", "") if is_adverb else (owner, det)
            if (owner or det) and phrase.kind not in _UNOWNED:
                phrase = replace(phrase, owner=phrase.owner or owner, det=det)
            result.append(phrase)
            reach -= phrase.kind == "word"
            if phrase.kind not in _DESCRIBING or reach <= 0 or phrase.key == "chart":
                owner = ""
            if phrase.kind not in ("word", "dignity", "state"):
                det = ""
    return result
