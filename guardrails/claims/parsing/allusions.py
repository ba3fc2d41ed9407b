"""Grahas and charts that are meant without being named: "the red planet", "in hers"."""

from dataclasses import replace

from guardrails.claims.parsing.phrase import Phrase, Rules, spanning
from guardrails.claims.parsing.roles import role

RULES = Rules()
_on = RULES.on
_EPITHET = "(epithet|graha_topic)"
_APPOSED = "(comma|dash|open|colon|be|as|link|general|word|poss|planet_word){0,6}"


@_on(f"{_EPITHET} (comma word){{0,3}} comma? and word (?!word)")
def _of_several_things(found: list[Phrase]) -> list[Phrase] | None:
    """The planet of love and beauty."""
    return None if found[-1].det or found[-1].owner else found[:1]


@_on(f"(?<=graha) comma {_EPITHET} comma (?=in)")
def _epithet_in_passing(found: list[Phrase]) -> list[Phrase]:
    return []


@_on(
    f"graha {_APPOSED} {_EPITHET}",
    f"{_EPITHET} (comma|dash|open|be|colon)? graha",
)
def _epithet_of_named(found: list[Phrase]) -> list[Phrase]:
    """Beside a graha, "the planet of wisdom" is that graha, whichever it usually is."""
    return [replace(p, kind="word") if p.kind in ("epithet", "graha_topic") else p for p in found]


@_on(_EPITHET)
def _epithet(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], kind="word" if found[0].det == "a" else "graha")]


@_on("person comma? link (?=be? have)")
def _person_who_has(found: list[Phrase]) -> list[Phrase] | None:
    return [*found, found[0]] if found[-1].text == "who" else None


@_on("(?<=in) pronoun")
def _in_hers(found: list[Phrase]) -> list[Phrase] | None:
    """ "In hers" is "in her chart"."""
    return [replace(found[0], kind="scope", key="chart")] if found[0].key == "yours" else None


@_on("planet_word link? rules (?=house|lagna|ordinal)")
def _planet_that_rules(found: list[Phrase]) -> list[Phrase] | None:
    is_lord = found[0].text == "the planet"
    return [spanning(found, "lord", "lord"), Phrase("of")] if is_lord else None


@_on("(?<=link|and|comma) sign (?=sign_word? in_post be? (stop|comma|$))")
def _elided_graha(found: list[Phrase]) -> list[Phrase] | None:
    """ "..., jabki unka Kark mein" is "whereas hers is in Cancer"."""
    sign = found[0]
    return [Phrase("pronoun", "yours", owner=sign.owner), sign] if sign.owner else None


@_on("pronoun (forms if|general)")
def _thing_defined(found: list[Phrase]) -> list[Phrase] | None:
    """What "forms when" is a yoga, and not the graha last named."""
    is_defined = found[-1].key == "when" or found[-1].text.endswith(" when")
    return [replace(found[0], kind="word"), *found[1:]] if is_defined else None


@_on("there (?=be dignity)")
def _this_is_its_dignity(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="pronoun", key="it")] if found[0].key == "sign" else None


@_on("^word? conjunct (be|colon) (?=graha (comma|stop|and|$))")
def _its_companion(found: list[Phrase]) -> list[Phrase] | None:
    """ "Its only companion is Ketu", or a label in a list."""
    if found[0].owner != "it" and (len(found) > 2 or found[-1].kind != "colon"):
        return None
    return (
        [Phrase("pronoun", "it"), replace(found[-2], owner="")]
        if "compan" in found[-2].text
        else None
    )


@_on("^conjunct pronoun? (be|placed)? graha")
def _beside_it(found: list[Phrase]) -> list[Phrase] | None:
    """ "Beside him sits Mars". Hindi may leave out the "him"."""
    verb, is_named = found[0], found[1].kind == "pronoun"
    if not is_named and verb.text not in role("with_it"):
        return None
    return [found[-1], replace(verb, key="with", text="with", owner=""), Phrase("pronoun", "it")]
