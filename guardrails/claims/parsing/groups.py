"""Larger phrases, built on those of the grammar: periods, lords and lists."""

from dataclasses import replace

from guardrails.claims.parsing.grammar import listed, moon
from guardrails.claims.parsing.phrase import NOTHING, Phrase, Rules, every, first, spanning
from guardrails.claims.parsing.roles import role

RULES = Rules()
_on = RULES.on
_BODY = "(graha|lagna|lord_of)"
_ALONE = "(?!(comma graha){0,3} comma? or graha)"
_TO_ITS_LORD = "(time|running|link|be|of|colon|dash|open|ruled_by|placed|lord|of_post)"
_AROUND = "(comma|and|with|in_post|of_post|dash|slash|open|time|running){0,3}"
_VERB = "(be|placed|rules|aspect|moving|enter|have|holds)"


# Periods


@_on("graha (dash|slash) graha ((dash|slash) graha)?")
def _pair(found: list[Phrase]) -> list[Phrase]:
    return [replace(spanning(found, "pair"), parts=tuple(every(found, "graha")))]


@_on("graha (poss|of_post) word")
def _turn_of(found: list[Phrase]) -> list[Phrase] | None:
    """ "Then it is the Sun's turn"."""
    is_turn = found[-1].text in role("turn")
    return [found[0], replace(found[-1], kind="period_word", key="period")] if is_turn else None


@_on("graha unit", "pair (unit|word)")
def _years_of(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your Ketu years", "a Moon-Venus time"."""
    is_period = found[1].text in ("years", "time", "season") and found[0].det != "the"
    return [found[0], replace(found[1], kind="period_word", key="period")] if is_period else None


@_on(
    "pair (?=(of_post|be)? (conjunct|aspect|opposite|exchange|axis))",
    "pair (?=in (house|sign)|(house|sign) in_post)",
)
def _pair_of_bodies(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], kind="graha", key="and")]


@_on("pair (poss|of_post)? (dasha|period_word)", "(dasha|period_word) (colon|be|of) pair")
def _nested_period(found: list[Phrase]) -> list[Phrase]:
    lords = first(found, "pair").parts
    return [replace(spanning(found, "period", "nested"), parts=lords)]


@_on(
    "dasha lord (comma|colon|be|open)? graha",
    "graha (comma|be|as) time? dasha lord",
    "graha (comma|be|as) lord of time? dasha",
)
def _period_lord(found: list[Phrase]) -> list[Phrase]:
    return [*_period(found), Phrase("comma"), replace(first(found, "graha"), scope="natal")]


@_on(
    "graha (poss|of_post|dash)? (time|length)? dasha",
    "graha (poss|of_post) word dasha",
    "graha (poss|of_post)? length? period_word",
    "graha in_post (?=period)",
    f"dasha {_TO_ITS_LORD}{{0,5}} graha close?",
    "period_word (time|running){0,2} (be? of|colon|be? ruled_by) graha",
    "graha (be|running|rules|as){1,2} time? dasha",
)
def _period(found: list[Phrase]) -> list[Phrase]:
    level = first(found, "dasha").key or ("1" if found[-1].kind == "in_post" else "0")
    period = replace(spanning(found, "period", level), of=first(found, "graha"))
    stated = found[0].kind != "graha" and first(found, "be", "colon") is not NOTHING
    cues = every(found, "time", "running", "length") + [p for p in found if p.key == "was"]
    return [*cues, replace(period, text="stated" if stated else first(found, "period_word").key)]


@_on("graha (comma graha){0,3} comma? or period")
def _either_period(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your Ketu or Venus mahadasha"."""
    period = found[-1]
    if period.of is None or period.det or period.owner not in ("", found[0].owner):
        return None
    (lords,) = listed([*found[:-1], period.of], "graha")
    return [replace(spanning(found, "period", period.key), of=lords, text=period.text)]


@_on(*[f"(?<!after|until|from) period {_AROUND} period (?!time? (begin|end))"] * 2)
def _outer_first(found: list[Phrase]) -> list[Phrase] | None:
    """ "Moon mahadasha, Saturn antardasha" is one period, and then with its pratyantardasha."""
    return _joined(found, found[0], found[-1])


@_on(*["period comma? (in|of) time? period"] * 2)
def _inner_first(found: list[Phrase]) -> list[Phrase] | None:
    return _joined(found, found[-1], found[0])


def _joined(found: list[Phrase], outer: Phrase, inner: Phrase) -> list[Phrase] | None:
    lords = outer.parts or (outer.of or NOTHING,)
    is_under = outer.key in ("0", "1", "nested") and inner.key == str(len(lords) + 1)
    if not is_under or inner.of is None or inner.of.parts or lords[0].parts:
        return None
    whole = replace(spanning(found, "period", "nested"), parts=(*lords, inner.of), text="joined")
    return [*every(found, "time", "running"), whole]


@_on("^graha comma (?=(from|to|until)? date)")
def _dated_label(found: list[Phrase]) -> list[Phrase]:
    """ "Ketu, April 2027 to April 2028"."""
    return [found[0], replace(found[1], kind="colon", key=":")]


# Lords


@_on("(?<=house|sign) placed (?=graha)")
def _belonging(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="ruled_by")] if found[0].text == "belongs to" else None


@_on(
    "lord (of|about) sign? (house|lagna|sign|nakshatra|graha|sign_word|star_word|there)",
    "(house|lagna|sign|nakshatra|graha|sign_word|star_word|there) (poss|of_post) lord",
    "(house|lagna) dash? lord",
    "graha lord (?!of)",
    "lord",
)
def _lord(found: list[Phrase]) -> list[Phrase] | None:
    lord = first(found, "lord")
    ruled = next((p for p in reversed(found) if p.kind in _RULABLE), None)
    if ruled and ruled.kind in ("sign_word", "star_word"):
        ruled = replace(moon([ruled]), text=ruled.kind) if ruled.owner != "it" else None
    if ruled and ruled.kind == "graha" and lord.key == "lord" and len(found) == 2:
        ruled = ruled if ruled.text.endswith("_word") else None
        if ruled is None:
            return None
    of_star = first(found, "star_word") is not NOTHING or (ruled and ruled.text == "star_word")
    whole = replace(spanning(found, "lord_of", "star" if of_star else lord.key), of=ruled)
    # Hindi has one word for "his" and "its".
    return [replace(whole, owner="it") if whole.owner == "they" and not ruled else whole]


_RULABLE = ("house", "lagna", "sign", "nakshatra", "graha", "sign_word", "star_word", "there")


@_on("graha and graha (comma|dash|be|as) lord_of (comma|dash)?")
def _two_lords(found: list[Phrase]) -> list[Phrase] | None:
    """Venus and Mercury, lords of the 1st and 9th."""
    lord = first(found, "lord_of")
    if not lord.of or not lord.of.parts:
        return None
    either = replace(lord, of=replace(lord.of, key="or"))
    return [replace(p, of=either) if p.kind == "graha" else p for p in found[:3]]


@_on("graha (comma|be|as)? lord_of and lord_of", "lord_of and lord_of (?=be? graha)")
def _lord_of_both(found: list[Phrase]) -> list[Phrase] | None:
    """Mercury, your lagna lord and 10th lord."""
    ruled = [lord.of or NOTHING for lord in every(found, "lord_of")]
    if any(each.kind not in ("house", "lagna") for each in ruled):
        return None
    return [*found[:-3], replace(found[-3], of=listed(ruled, "house")[0])]


@_on(
    "(?<!or) graha (comma|open|dash|comma? (as|link? be)) lord_of (comma|close|dash)?",
    f"(graha lord_of|lord_of graha {_ALONE}) (?!conjunct|on_post|poss)",
    "lord_of graha (?=on_post aspect)",
    "lord_of (open graha close|(comma|dash) graha (comma|dash))",
    f"lord_of (comma|colon|dash|be) graha {_ALONE}",
)
def _graha_as_lord(found: list[Phrase]) -> list[Phrase] | None:
    """Jupiter, your 7th lord."""
    graha, lord = first(found, "graha"), first(found, "lord_of")
    if graha.of or graha.parts or graha.text.endswith("_word"):
        return None
    # The "his" of "his lord Mars", which Hindi also has for "its", is not said of Mars.
    is_its = lord.owner == "it" and graha.owner == "they"
    owner = "" if is_its else graha.owner or (lord.owner if lord.owner != "it" else "")
    is_whole_clause = first(found, "be") is not NOTHING and first(found, "link") is NOTHING
    closing = every(found[-1:], "comma", "dash") if is_whole_clause else []
    return [replace(graha, of=lord, owner=owner, det=found[0].det), *closing]


@_on("(lord_of|graha) comma? and graha of (?=house (stop|comma|$))")
def _lord_left_out(found: list[Phrase]) -> list[Phrase]:
    """ "Mars is lord of your 7th, and Venus of your 1st"."""
    return [found[0], Phrase("link"), found[-2], replace(found[-1], kind="rules")]


@_on("^as lord_of comma pronoun")
def _title_first(found: list[Phrase]) -> list[Phrase]:
    """ "As lord of the 4th, she..."."""
    return [found[-1], Phrase("be", "is"), *found[1:]]


# Lists


@_on("(?<=in|on|enter|moving) lagna and (?=graha)")
def _lagna_ends_its_clause(found: list[Phrase]) -> list[Phrase]:
    return [found[0], replace(found[1], kind="link")]


@_on(
    f"(with|conjunct|aspect|holds|ruled_by|opposite|be) {_BODY} comma? and {_BODY} {_VERB}",
    f"sign lagna comma? and graha {_VERB}",
    f"(with|conjunct) {_BODY} comma? and {_BODY} (with|conjunct)",
)
def _two_clauses(found: list[Phrase]) -> list[Phrase] | None:
    """In "with Mars and Venus is in Leo", the "and" ends a clause."""
    if found[-1].text in role("plural_verb") or found[-1].key == "participle":
        return None
    return [replace(p, kind="link") if p.kind == "and" else p for p in found]


@_on(
    f"{_BODY} (and {_BODY}){{2,8}} (?!{_VERB}|in)",
    f"{_BODY} (comma {_BODY}){{1,8}} comma? (and|or) {_BODY}",
    f"{_BODY} (and|or) {_BODY}",
    f"{_BODY} (comma {_BODY}){{2,8}}",
    "graha comma graha (?=stop|bar|close|$)",
    "graha graha (?=of_post (conjunct|aspect|yoga))",
)
def _bodies(found: list[Phrase]) -> list[Phrase]:
    return listed(found, "graha")


@_on(
    "sign (comma sign){0,11} comma? (and|or|slash) in? sign (?!graha|lagna|be|placed|holds)",
    "sign (comma sign){0,11} ((and|or) sign (?=be)|comma? or sign (?=graha|lagna))",
    "nakshatra (comma nakshatra){0,8} comma? (and|or|slash) in? nakshatra",
    "yoga (comma yoga){0,12} comma? and yoga",
)
def _of_one_kind(found: list[Phrase]) -> list[Phrase]:
    return listed(found, found[0].kind)
