"""From words to phrases: houses and what they are counted from, lords, periods and lists."""

from dataclasses import replace

from guardrails.claims.phrase import NOTHING, Phrase, Rules, every, first, merged, spanning

RULES = Rules()
_on = RULES.on
_BODY = "(graha|lagna|lord_of)"
_VERB = "(be|placed|rules|aspect|moving|enter|have|holds)"
_PLURAL_VERBS = ("are", "were", "sit", "lie", "fall", "occupy", "rule", "aspect", "have", "hain")


def _moon(found: list[Phrase]) -> Phrase:
    return spanning(found, "graha", "moon")


# Names


@_on("open (word|comma|and|or|of|slash|dash|planet_word|general){1,12} close")
def _gloss(found: list[Phrase]) -> list[Phrase]:
    """A bracket with no term in it says nothing, unless it is the (R) of a retrograde planet."""
    if len(found) == 3 and found[1].text == "r":
        return [spanning(found, "state", "retrograde")]
    return []


@_on("(state|yoga|dosha) colon (neg|nahi)")
def _answered_no(found: list[Phrase]) -> list[Phrase]:
    """Retrograde: no."""
    return [found[1], replace(found[2], kind="neg"), found[0]]


@_on("neg (begin|end|enter) (in|sign|house|state|word|dosha|period){0,4} until")
def _not_until(found: list[Phrase]) -> list[Phrase]:
    """What does not begin until June begins in June."""
    return [*found[1:-1], replace(found[-1], kind="in", key="in")]


@_on("word lord")
def _lord_of_something_else(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your marriage lord" is not "your lord"."""
    return [found[0], replace(found[1], owner="")] if found[1].owner == "you" else None


@_on("sign (dash|slash) sign axis")
def _axis(found: list[Phrase]) -> list[Phrase]:
    return _list(found[:-1], "sign")


@_on("moving in")
def _moving_into(found: list[Phrase]) -> list[Phrase] | None:
    return [spanning(found, "enter", "present")] if found[1].text == "into" else None


@_on("(sign_word|star_word) (?=be|colon)")
def _its_sign(found: list[Phrase]) -> list[Phrase] | None:
    """ "Its sign is Leo" says that it is in Leo."""
    return (
        [replace(found[0], kind="pronoun", key="it", owner="")] if found[0].owner == "it" else None
    )


@_on("(sign_word|star_word) (comma|dash|open) (?=sign|nakshatra)")
def _named_after_label(found: list[Phrase]) -> list[Phrase] | None:
    is_label = found[0].owner or found[1].kind == "dash"
    return [found[0], replace(found[1], kind="colon", key=":")] if is_label else None


@_on("house_word (colon|be) (number|ordinal)")
def _labelled_house(found: list[Phrase]) -> list[Phrase] | None:
    if found[0].key != "house" or not _is_house(found[-1]):
        return None
    return [Phrase("label"), found[1], replace(found[-1], kind="house")]


def _is_house(phrase: Phrase) -> bool:
    return phrase.key.isdecimal() and 1 <= int(phrase.key) <= 12


@_on("house_topic", "house_group")
def _named_house(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], kind="house", text=found[0].kind)]


@_on("house_lord")
def _house_lord(found: list[Phrase]) -> list[Phrase]:
    house = replace(found[0], kind="house", end=found[0].start)
    return [replace(found[0], kind="lord_of", key="lord", of=house, owner=found[0].owner or "you")]


@_on("(scope|varga|moving) dash? (dignity|state|sign)? (graha|lagna|house)", "varga scope")
def _scoped(found: list[Phrase]) -> list[Phrase] | None:
    cue, noun = found[0], found[-1]
    if noun.kind == "scope":
        return [merged(found, cue)]
    is_verb = cue.kind == "moving" or cue.text == "transits"
    if cue.key == "chart" or cue.text in ("for you", "born", "at birth") or noun.det:
        return None
    if (noun.owner and not cue.owner) or (is_verb and noun.kind != "graha"):
        return None
    scope = "transit" if is_verb else cue.key
    return [*every(found[1:-1], "dignity", "state", "sign"), replace(noun, scope=scope)]


@_on("(sign_word|star_word) of (sign|nakshatra)", "planet_word graha", "graha planet_word")
def _classified(found: list[Phrase]) -> list[Phrase]:
    return [merged(found, first(found, "sign", "nakshatra", "graha"))]


@_on("sign sign_word", "nakshatra star_word")
def _with_its_word(found: list[Phrase]) -> list[Phrase]:
    return [replace(merged(found, found[0]), text=found[1].key)]


@_on("(?<=comma|in|open) ((sign_word|star_word) of graha|graha poss (sign_word|star_word))")
def _ruled_place(found: list[Phrase]) -> list[Phrase] | None:
    """ "In Aries, the sign of Mars" names the lord."""
    if any(phrase.owner for phrase in found):
        return None
    return [spanning(found, "ruled_by"), first(found, "graha")]


@_on("(?<=open|comma) lord (?=colon graha)")
def _lord_as_label(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], owner=found[0].owner or "it")]


@_on("(graha|lagna) (poss|ka|dash)? (sign_word|star_word)", "star_word of graha")
def _sign_of(found: list[Phrase]) -> list[Phrase] | None:
    """ "Moon sign" and "the Moon's nakshatra" are about the Moon."""
    if len(found) == 2 and (found[1].det or found[1].owner not in ("", found[0].owner)):
        return None
    body = merged(found, first(found, "graha", "lagna"))
    return [replace(body, text=first(found, "sign_word", "star_word").kind)]


@_on("sign (be|dash)? rising", "rising (?=(be|colon|in) sign)")
def _rising(found: list[Phrase]) -> list[Phrase]:
    return [*every(found, "sign"), replace(found[-1], kind="lagna", key="lagna")]


@_on(
    *(f"{kind} (open {kind} close|(comma|slash|or)? {kind})" for kind in ("graha", "sign")),
    *(f"{kind} open {kind} close" for kind in ("lagna", "nakshatra", "dignity", "state", "dasha")),
    "lagna (comma|slash|or)? lagna",
)
def _said_twice(found: list[Phrase]) -> list[Phrase] | None:
    """The Moon (Chandra)."""
    one, other = every(found, found[0].kind)
    return [merged(found, one)] if one.key == other.key or one.kind == "lagna" else None


@_on("(sign_word|star_word) open graha close", "graha open (sign_word|star_word) close")
def _rashi_glossed(found: list[Phrase]) -> list[Phrase]:
    return [merged(found, first(found, "graha"))]


@_on("house (comma|open|dash) house close?")
def _house_glossed(found: list[Phrase]) -> list[Phrase] | None:
    """The 5th house, the house of love: the number settles which is meant."""
    one, other = found[0], found[2]
    if other.text == "house_topic" and one.text != "house_topic":
        return [one]
    return None


# Houses


@_on("ordinal (?=aspect)")
def _numbered_aspect(found: list[Phrase]) -> list[Phrase]:
    return []


@_on("(ordinal|number) (sign_word|house_word|word)? (?=from (graha|lagna|sign_word|pronoun))")
def _counted(found: list[Phrase]) -> list[Phrase] | None:
    if not _is_house(found[0]) or found[-1].text not in (
        found[0].text,
        "sign",
        "signs",
        "place",
        "houses",
        "places",
    ):
        return None
    return [spanning(found, "house", found[0].key)]


@_on(
    "(?<=se) ordinal sign_word?",
    "ordinal (?=dash? lord)",
    "ordinal (?=((comma|and|or|slash|dash){1,2} ordinal){0,6} (comma|and|or|slash|dash){1,2} house)",
    "(?<=house (comma|and|or)) ordinal (?!word|period_word|unit)",
)
def _implied_house(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="house")] if _is_house(found[0]) else None


@_on("house (comma number){0,6} (and|or) number (?!word)")
def _numbered_houses(found: list[Phrase]) -> list[Phrase] | None:
    if not found[0].text[-1:].isdecimal() or not all(map(_is_house, every(found, "number"))):
        return None
    return [replace(p, kind="house") if p.kind == "number" else p for p in found]


@_on(
    "ordinal (?!word|period_word|unit|sign_word|star_word|dasha|graha|dosha|planet_word|part)",
    "(?<=in|placed|rules|aspect) ordinal (?=word|graha)",
)
def _bare_ordinal(found: list[Phrase]) -> list[Phrase] | None:
    """ "In the 2nd" and "your 5th" are houses."""
    ordinal = found[0]
    is_house = _is_house(ordinal) and (
        ordinal.owner or ordinal.det == "the" or ordinal.text[0] < ":"
    )
    return [replace(ordinal, kind="house")] if is_house else None


@_on("ordinal (?=mein|ka lord)")
def _bare_hindi_ordinal(found: list[Phrase]) -> list[Phrase] | None:
    return _implied_house(found)


@_on(
    "house ((comma|slash|dash) house){0,6} comma? (and|or|slash|dash) (in|on)? house (?!lord poss)"
)
def _houses(found: list[Phrase]) -> list[Phrase] | None:
    if found[-1].owner and not found[0].owner and found[-2].kind == "and":
        return None
    return _list(found, "house")


@_on("lasts (?=house)")
def _running_a_house(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="rules")] if found[0].text in ("runs", "run") else None


@_on(
    "house open? from sign? (graha|lagna|sign_word|pronoun|from_moon) close?",
    "(graha|lagna|sign_word|from_moon) se house",
    "house (in|of) from_moon",
)
def _counted_from(found: list[Phrase]) -> list[Phrase]:
    origin = first(found, "graha", "lagna", "sign_word", "pronoun", "from_moon")
    if origin.kind in ("sign_word", "from_moon"):
        origin = _moon([origin])
    house = first(found, "house")
    counted = replace(house, of=origin, owner=house.owner or origin.owner)
    if (sign := first(found, "sign")) is NOTHING:
        return [counted]
    return [counted, Phrase("comma"), sign, origin]


@_on(
    "from (graha|lagna|sign_word) (?=comma|colon|stop|close|$)",
    "from_moon",
    "(graha|lagna) se (?=word|comma|dosha|graha)",
)
def _origin(found: list[Phrase]) -> list[Phrase]:
    """ "From the Moon, ..." says where the houses that follow are counted from."""
    body = first(found, "graha", "lagna")
    return [replace(spanning(found, "origin"), of=_moon(found) if body is NOTHING else body)]


# Periods


@_on("graha (dash|slash) graha ((dash|slash) graha)?")
def _pair(found: list[Phrase]) -> list[Phrase] | None:
    if found[1].key == "—" or (found[1].kind == "dash" and found[0].owner != found[2].owner != ""):
        return None
    return [replace(spanning(found, "pair"), parts=tuple(every(found, "graha")))]


@_on("graha unit", "pair (unit|word)")
def _years_of(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your Ketu years", "a Moon-Venus time"."""
    is_period = found[1].text in ("years", "time", "season") and (found[0].owner or found[0].parts)
    return [found[0], replace(found[1], kind="period_word", key="period")] if is_period else None


@_on("pair (?=conjunct|aspect|opposite|exchange|axis)")
def _pair_of_bodies(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], kind="graha", key="and")]


@_on("pair (poss|ka)? (dasha|period_word)", "(dasha|period_word) (colon|be|of) pair")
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
    "graha (poss|ka|dash)? (time|length)? dasha",
    "graha (poss|ka)? length? period_word",
    "graha mein (?=period)",
    "dasha (time|running|link|be|of|colon|dash|open|ruled_by|placed|lord|ka){0,5} graha close?",
    "period_word (of|colon|ruled_by|be ruled_by) graha",
    "graha (be|running|rules){1,2} time? dasha",
)
def _period(found: list[Phrase]) -> list[Phrase]:
    level = first(found, "dasha").key or ("1" if found[-1].kind == "mein" else "0")
    period = replace(spanning(found, "period", level), of=first(found, "graha"))
    stated = found[0].kind != "graha" and first(found, "be", "colon") is not NOTHING
    cues = every(found, "time", "running", "length") + [p for p in found if p.key == "was"]
    return [*cues, replace(period, text="stated" if stated else first(found, "period_word").key)]


# Lords


@_on(
    "lord (of|about) sign? (house|lagna|sign|nakshatra|graha|sign_word|star_word|there)",
    "(house|lagna|sign|nakshatra|graha|sign_word|star_word|there) (poss|ka) lord",
    "(house|lagna) dash? lord",
    "graha lord (?!of)",
    "lord",
)
def _lord(found: list[Phrase]) -> list[Phrase] | None:
    lord = first(found, "lord")
    ruled = next((p for p in reversed(found) if p.kind in _RULABLE), None)
    if ruled and ruled.kind in ("sign_word", "star_word"):
        ruled = replace(_moon([ruled]), text=ruled.kind) if ruled.owner != "it" else None
    if ruled and ruled.kind == "graha" and lord.key == "lord" and len(found) == 2:
        ruled = ruled if ruled.text.endswith("_word") else None
        if ruled is None:
            return None
    of_star = first(found, "star_word") is not NOTHING or (ruled and ruled.text == "star_word")
    return [replace(spanning(found, "lord_of", "star" if of_star else lord.key), of=ruled)]


_RULABLE = ("house", "lagna", "sign", "nakshatra", "graha", "sign_word", "star_word", "there")


@_on(
    "graha (comma|open|dash|as|comma as|comma? link be|comma? be) lord_of (comma|close|dash)?",
    "(graha lord_of|lord_of graha) (?!conjunct|par|poss)",
    "lord_of (open graha close|(comma|dash) graha (comma|dash)|(comma|colon|dash|be) graha)",
)
def _graha_as_lord(found: list[Phrase]) -> list[Phrase] | None:
    """Jupiter, your 7th lord."""
    graha, lord = first(found, "graha"), first(found, "lord_of")
    if graha.of or graha.parts or graha.text.endswith("_word"):
        return None
    owner = graha.owner or (lord.owner if lord.owner != "it" else "")
    is_whole_clause = first(found, "be") is not NOTHING and first(found, "link") is NOTHING
    closing = every(found[-1:], "comma", "dash") if is_whole_clause else []
    return [replace(graha, of=lord, owner=owner, det=found[0].det), *closing]


# Lists


def _list(found: list[Phrase], kind: str) -> list[Phrase]:
    items = [p for p in found if p.kind not in ("comma", "and", "or", "slash", "dash", "in", "on")]
    key = "and" if first(found, "or") is NOTHING else "or"
    members = tuple(member for item in items for member in item.members)
    return [replace(spanning(found, kind, key), parts=members)]


@_on(f"(with|conjunct|aspect|holds|ruled_by|opposite|be) {_BODY} comma? and {_BODY} {_VERB}")
def _two_clauses(found: list[Phrase]) -> list[Phrase] | None:
    """In "with Mars and Venus is in Leo", the "and" ends a clause."""
    if found[-1].text in _PLURAL_VERBS or found[-1].key == "participle":
        return None
    return [replace(p, kind="link") if p.kind == "and" else p for p in found]


@_on(
    f"{_BODY} (comma {_BODY}){{1,8}} comma? (and|or) {_BODY}",
    f"{_BODY} (and|or) {_BODY}",
    f"{_BODY} (comma {_BODY}){{2,8}}",
    "graha comma graha (?=stop|bar|close|$)",
    "graha graha (?=ka (conjunct|aspect|yoga))",
)
def _bodies(found: list[Phrase]) -> list[Phrase]:
    return _list(found, "graha")


@_on(
    "sign (comma sign){0,11} comma? (and|or|slash) in? sign (?!graha|lagna|be|placed|holds)",
    "sign (comma sign){0,11} (and|or) sign (?=be)",
)
def _signs(found: list[Phrase]) -> list[Phrase] | None:
    return _list(found, "sign")


@_on("nakshatra (comma nakshatra){0,8} comma? (and|or|slash) in? nakshatra")
def _nakshatras(found: list[Phrase]) -> list[Phrase]:
    return _list(found, "nakshatra")


@_on("dignity or in? dignity")
def _dignities(found: list[Phrase]) -> list[Phrase]:
    return _list(found, "dignity")


@_on("yoga (comma yoga){0,12} comma? and yoga")
def _yogas(found: list[Phrase]) -> list[Phrase]:
    return _list(found, "yoga")
