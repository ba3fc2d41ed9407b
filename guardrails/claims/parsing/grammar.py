"""From words to phrases: names, and houses with what they are counted from."""

from dataclasses import replace

from charts.jyotish.terms import NODES
from guardrails.claims.parsing.phrase import NOTHING, Phrase, Rules, every, first, merged, spanning
from guardrails.claims.parsing.roles import role
from guardrails.claims.parsing.words import lexicon

RULES = Rules()
_on = RULES.on
_COUNTED = "word|period_word|unit|sign_word|star_word|dasha|graha|dosha|planet_word|part|number"
_JOIN = "(comma|and|or|slash|dash){1,2}"


def moon(found: list[Phrase]) -> Phrase:
    return spanning(found, "graha", "moon")


def listed(found: list[Phrase], kind: str) -> list[Phrase]:
    items = [p for p in found if p.kind not in ("comma", "and", "or", "slash", "dash", "in", "on")]
    key = "and" if first(found, "or") is NOTHING else "or"
    members = tuple(member for item in items for member in item.members)
    return [replace(spanning(found, kind, key), parts=members)]


# Names


@_on("(?<=in|of|placed) word (comma word){0,2} (comma|and) word (?=sign|nakshatra|sign_word of)")
def _adjectives(found: list[Phrase]) -> list[Phrase] | None:
    """In watery and nurturing Cancer."""
    return None if found[-1].det or found[-1].owner else found[:1]


@_on("open (word|comma|and|or|of|slash|dash|stop|planet_word|general){1,12} close")
def _gloss(found: list[Phrase]) -> list[Phrase]:
    """A bracket with no term in it says nothing, unless it is the (R) of a retrograde planet."""
    if len(found) == 3 and found[1].text == "r":
        return [spanning(found, "state", "retrograde")]
    return []


@_on("(state|yoga|dosha) colon (neg|neg_post)")
def _answered_no(found: list[Phrase]) -> list[Phrase]:
    """Retrograde: no."""
    return [found[1], replace(found[2], kind="neg"), found[0]]


@_on(
    "neg (begin|end|enter) (in|sign|house|state|word|dosha|period){0,4} until",
    "neg word until (?=date)",
)
def _not_until(found: list[Phrase]) -> list[Phrase]:
    """What does not begin until June begins in June."""
    if found[1].kind == "word":
        return [
            replace(found[1], kind="begin", key="present"),
            replace(found[-1], kind="in", key="in"),
        ]
    return [*found[1:-1], replace(found[-1], kind="in", key="in")]


@_on("(?<=lord of) word (?=scope)")
def _describing_a_chart(found: list[Phrase]) -> list[Phrase]:
    return []


@_on("word of_post? lord", "lord of word (?!house|ordinal|lagna|sign|graha)")
def _lord_of_an_area(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your career lord" rules the house of career. Any other lord of hers is not computed."""
    area, lord = first(found, "word"), first(found, "lord")
    if area.owner in ("", "it"):
        return None
    for topic in lexicon().tokens(f"{area.text} house"):
        if topic.kind == "house_topic":
            return [replace(area, kind=topic.kind, key=topic.key), lord]
    return [spanning(found, "uncomputed")]


@_on("(?<=graha comma) uncomputed", "(?<=graha be) uncomputed")
def _lord_by_courtesy(found: list[Phrase]) -> list[Phrase] | None:
    """ "The Moon, ruler of your moods" gives no value."""
    return [replace(found[0], kind="word")] if found[0].key == "" and not found[0].text else None


@_on("begin to (end|word)")
def _starting_to(found: list[Phrase]) -> list[Phrase]:
    """What "starts to lift" in June neither begins nor need end then."""
    return [replace(found[-1], kind="word")]


@_on("(?<!to|dash|until|from_post|and) date comma? if (?=graha|dosha|scope graha)")
def _at_which_date(found: list[Phrase]) -> list[Phrase] | None:
    """ "In June, when Saturn enters Aries" supposes nothing, and dates the entry."""
    date, when = found[0], found[-1]
    if when.text not in role("at_which"):
        return None
    return [date, replace(when, kind="link", key="so"), Phrase("on"), date]


@_on("(?<=date|sign|house) comma? after (?=enter|moving|end)")
def _one_move_then_another(found: list[Phrase]) -> list[Phrase] | None:
    """ "In October, before entering Aries in February": each move has its own date."""
    return [replace(found[-1], kind="link", key="so")] if found[-1].key != "after_post" else None


@_on("ruled_by graha")
def _presiding_deity(found: list[Phrase]) -> list[Phrase] | None:
    """Brihaspati presides over Pushya, which Saturn rules."""
    is_deity = found[0].text.startswith("presided") and found[1].text in role("deity_too")
    return [spanning(found, "word")] if is_deity else None


@_on("degree (to|dash) degree")
def _extent(found: list[Phrase]) -> list[Phrase]:
    """A stretch of the zodiac places no graha."""
    return [spanning(found, "distance")]


@_on("sign (dash|slash) sign axis")
def _axis(found: list[Phrase]) -> list[Phrase]:
    return [*listed(found[:-1], "sign"), found[-1]]


@_on(
    "(?<=aspect|rules|touches) dignity (?!graha|lord|sign|house|ordinal|word)",
    "(?<=cancelled) dignity (?!graha)",
    "dignity (?=on_post word{0,2} aspect)",
    "(?<=(aspect|word) on) dignity (?!graha|lord|sign|house|ordinal|word)",
)
def _dignity_as_object(found: list[Phrase]) -> list[Phrase]:
    """A graha that aspects its own house is not in it."""
    return [replace(found[0], kind="word")]


@_on("rules scope")
def _ruling_a_chart(found: list[Phrase]) -> list[Phrase] | None:
    is_chart = found[1].key == "chart" and found[1].owner
    return [found[0], replace(found[1], kind="lagna", key="lagna")] if is_chart else None


@_on("nodes (?=(be|placed|lasts|time|moving){1,3} (in|on|word)? (sign|house|ordinal))")
def _nodes(found: list[Phrase]) -> list[Phrase]:
    both = tuple(replace(found[0], kind="graha", key=node) for node in NODES)
    return [replace(found[0], kind="graha", key="and", parts=both), Phrase("axis")]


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


@_on("(?<!number) house_word (colon|be) (number|ordinal)")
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
    return [replace(found[0], kind="lord_of", key="lord", of=house, owner=found[0].owner or "main")]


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


@_on("nitya_yoga")
def _with_its_label(found: list[Phrase]) -> list[Phrase] | None:
    label = replace(found[0], kind="limb_word", key="yoga")
    return [label, found[0]] if " " in found[0].text else None


@_on("scope of_post? scope")
def _almanac_of_birth(found: list[Phrase]) -> list[Phrase] | None:
    """ "Your birth panchang" is not today's."""
    is_panchang = found[-1].key == "transit" and not found[-1].text.startswith("transit")
    return found[:1] if is_panchang and found[0].key == "natal" and found[0].owner else None


@_on("(sign_word|star_word) of (sign|nakshatra)", "planet_word graha", "graha planet_word")
def _classified(found: list[Phrase]) -> list[Phrase]:
    return [merged(found, first(found, "sign", "nakshatra", "graha"))]


@_on("sign sign_word", "nakshatra star_word")
def _with_its_word(found: list[Phrase]) -> list[Phrase]:
    return [replace(merged(found, found[0]), text=found[1].key)]


@_on(
    "(?<=in|be) graha poss (sign_word|star_word)? comma? (?=sign|nakshatra)",
    "graha of_post (sign_word|star_word) (?=(sign|nakshatra) in_post)",
    "(?<=house|ordinal) of word{1,2} (?=and (house|ordinal))",
    "(?<=house|ordinal) comma? pronoun (?=of_post lord)",
    "in house (?=(to|from|with) mutual)",
    "(?<=aspect|rules) (number|word){0,2} (house_word|house_topic) (colon|comma|dash)"
    " (?=house|ordinal)",
)
def _only_describing(found: list[Phrase]) -> list[Phrase]:
    """ "In [Jupiter's] Pisces", "the 5th [of creativity] and the 10th"."""
    return []


@_on(
    "(?<=comma|in|open) ((sign_word|star_word) of graha|graha poss (sign_word|star_word))",
    "(?<=link be) graha poss (sign_word|star_word) (?=comma|stop|and|$)",
    "(?<=link) graha of_post (sign_word|star_word) (?=be (comma|stop|and|$))",
)
def _ruled_place(found: list[Phrase]) -> list[Phrase]:
    """ "In Aries, the sign of Mars" names the lord."""
    return [spanning(found, "ruled_by"), first(found, "graha")]


@_on("(?<=open|comma) lord (?=colon graha)")
def _lord_as_label(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], owner=found[0].owner or "it")]


@_on("(graha|lagna) (poss|of_post|dash)? (sign_word|star_word)", "star_word of graha")
def _sign_of(found: list[Phrase]) -> list[Phrase] | None:
    """ "Moon sign" and "the Moon's nakshatra" are about the Moon."""
    if len(found) == 2 and (found[1].det or found[1].owner not in ("", found[0].owner)):
        return None
    body = merged(found, first(found, "graha", "lagna"))
    return [replace(body, text=first(found, "sign_word", "star_word").kind)]


@_on("graha dash (word|ruled_by)")
def _compound_adjective(found: list[Phrase]) -> list[Phrase] | None:
    """ "A Mercury-ruled chart"."""
    return [spanning(found, "word")] if found[0].end + 1 == found[2].start else None


@_on("sign lagna (?=(poss|of_post)? lord)")
def _lord_of_a_named_lagna(found: list[Phrase]) -> list[Phrase]:
    return [*found, Phrase("link"), found[1]]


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
    if len(found) == 2 and other.owner and not one.owner:
        return None  # "Chandra aapke Chandra se" is the moving Moon and hers
    is_lagna = one.kind == "lagna" and "." not in one.key + other.key
    return [merged(found, one)] if one.key == other.key or is_lagna else None


@_on("(sign_word|star_word) open graha close", "graha open (sign_word|star_word) close")
def _rashi_glossed(found: list[Phrase]) -> list[Phrase]:
    return [merged(found, first(found, "graha"))]


# Houses


@_on("(?<=in|placed) (house|ordinal) comma? and (?=(house|ordinal) dash? lord)")
def _house_ends_its_clause(found: list[Phrase]) -> list[Phrase]:
    """ "The 5th lord is in the 6th and the 7th lord in the 3rd"."""
    return [found[0], replace(found[-1], kind="link")]


@_on("(?<=graha|lagna|sign_word) word (house_word|sign_word|(?=and|in_post))")
def _first_from(found: list[Phrase]) -> list[Phrase] | None:
    """ "Se pehle" is usually "before", but "Chandra se pehle bhav" is the 1st from the Moon."""
    if found[0].text not in role("before_or_first"):
        return None
    return [replace(found[0], kind="from_post"), spanning(found, "house", "1")]


@_on(
    "lagna (?=and house of_post lord)",
    "(?<=aspect) lagna (?=comma (house|ordinal) (comma|and) (house|ordinal))",
    "(?<=rules|aspect) lagna (?=and (house|ordinal) (?!lord|be))",
    "(?<=lord of) lagna (?=and (house|ordinal) (?!lord))",
)
def _lagna_among_houses(found: list[Phrase]) -> list[Phrase]:
    return [replace(found[0], kind="house", key="1")]


@_on(
    "(?<=sign|sign_word|state|begin|end|enter) on ordinal",
    "ordinal (?=aspect)",
    "(?<=comma|and) ordinal (?=on (graha|house|ordinal|lagna))",
)
def _not_a_house(found: list[Phrase]) -> list[Phrase]:
    """A day of the month, or the count of an aspect."""
    return []


@_on("ordinal (?=(be|colon) (graha|dosha|yoga|lagna|link|word|dasha))")
def _point_in_a_list(found: list[Phrase]) -> list[Phrase] | None:
    """ "The first is Ketu" counts reasons."""
    is_point = found[0].text in role("listing") and not found[0].owner
    return [replace(found[0], kind="word")] if is_point else None


@_on("(ordinal|number) (sign_word|house_word|word)? (?=from sign? (graha|lagna|sign_word|pronoun))")
def _counted(found: list[Phrase]) -> list[Phrase] | None:
    return [spanning(found, "house", found[0].key)] if _is_house(found[0]) else None


@_on(
    "(?<=from_post) ordinal sign_word?",
    "ordinal (?=dash? lord|in_post|on_post|of_post lord)",
    f"ordinal (?=({_JOIN} ordinal){{0,6}} {_JOIN} house)",
    "(?<=house (comma|and|or)) ordinal (?!word|period_word|unit)",
)
def _implied_house(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="house")] if _is_house(found[0]) else None


@_on(
    f"ordinal (?!{_COUNTED})",
    "(?<=in|placed|rules|aspect) ordinal (?=word|graha)",
)
def _bare_ordinal(found: list[Phrase]) -> list[Phrase] | None:
    """ "In the 2nd" and "your 5th" are houses."""
    ordinal = found[0]
    is_house = _is_house(ordinal) and (
        ordinal.owner or ordinal.det in ("the", "that") or ordinal.text[0] < ":"
    )
    return [replace(ordinal, kind="house")] if is_house else None


@_on(
    "house ((comma|slash|dash) house){0,6} comma? (and|or|slash|dash) (in|on)? house (?!lord poss)"
)
def _houses(found: list[Phrase]) -> list[Phrase] | None:
    # In "... the 8th house, and your 7th house is Leo" the second opens a clause of its own.
    if [each.kind for each in found[1:]] == ["comma", "and", "house"] and found[-1].owner:
        return None
    if len({house.owner for house in found} - {"", "it"}) > 1:
        return None
    return listed(found, "house")


@_on("^there (?=(graha|house|of_post|lord|date|word|time|scope|moving|aspect){1,6} (house|sign))")
def _whereas(found: list[Phrase]) -> list[Phrase] | None:
    """A "there" that is followed by a place of its own only turns to the next point."""
    return [] if found[0].text in role("there_or_whereas") else None


@_on("there (?!be (house|graha))")
def _pointing_at_no_house(found: list[Phrase]) -> list[Phrase] | None:
    """ "This is" points at a sign only in "this is your 9th house"."""
    return [] if found[0].key == "sign" else None


@_on("lasts (?=house)")
def _running_a_house(found: list[Phrase]) -> list[Phrase] | None:
    return [replace(found[0], kind="rules")] if found[0].text in ("runs", "run") else None


@_on(
    "(?<=be) house from house",
    "house open? from sign? (graha|lagna|sign_word|pronoun|from_moon) close?",
    "(sign (?=lagna))? (graha|lagna|sign_word|from_moon) from_post house",
    "house (in|of) from_moon",
)
def _counted_from(found: list[Phrase]) -> list[Phrase]:
    origin = first(found, "graha", "lagna", "sign_word", "pronoun", "from_moon")
    origin = found[-1] if origin is NOTHING else origin
    if origin.kind in ("sign_word", "from_moon"):
        origin = moon([origin])
    house = first(found, "house")
    parts = tuple(replace(part, of=origin) for part in house.parts if house.key == "or")
    counted = replace(
        house, of=origin, owner=house.owner or origin.owner, parts=parts or house.parts
    )
    if (sign := first(found, "sign")) is NOTHING:
        return [counted]
    return [counted, Phrase("comma"), sign, origin]


@_on(
    "(?<!aspect) from (graha|lagna|sign_word) (?=comma|colon|stop|close|pronoun|graha|you|$)",
    "(?<!aspect) from sign (graha|lagna) (?=comma? (pronoun|word|link|there) be)",
    "(?<=dosha) from (graha|lagna|sign_word)",
    "from_moon",
    "(graha|lagna) from_post (?=word|comma|dosha|graha|pronoun|colon)",
)
def _origin(found: list[Phrase]) -> list[Phrase]:
    """ "From the Moon, ..." says where the houses that follow are counted from."""
    body = first(found, "graha", "lagna")
    return [replace(spanning(found, "origin"), of=moon(found) if body is NOTHING else body)]
