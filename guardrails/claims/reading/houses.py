"""Clauses that name no graha: what a house holds, and "your rashi is Leo"."""

from collections.abc import Collection
from dataclasses import replace

from charts.jyotish.terms import PLANETS, Graha, Sign
from guardrails.claims.claims import LAGNA, MOVING, NATAL, At, Bindus, Occupants, Point, Related
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import NOTHING, first
from guardrails.claims.parsing.roles import contains
from guardrails.claims.reading.attributes import tests
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.referents import person, points, stated_skies, topic
from guardrails.claims.reading.relations import is_source_place

_ALL = len(Graha)


def of_places(
    clause: Clause,
    loose: list[int],
    topics: dict[int, Topic],
    targets: Collection[int],
    context: Context,
) -> tuple[list[Said], list[int]]:
    """What is said of houses and signs themselves, and the attributes that are still unused."""
    places = [at for at in loose if clause[at].kind in ("house", "sign", "lagna")]
    houses = [at for at in clause.places("house") if at in loose or at in targets]
    signs = [at for at in loose if clause[at].kind in ("sign", "element", "modality")]
    signs = [at for at in signs if not is_source_place(clause, at)]
    said = _contents(clause, places, topics, context)
    used = set(places) if said else set()
    if len(houses) == len(signs) == 1 and _is_equated(clause, houses[0], signs[0]):
        house, sign = clause[houses[0]], clause[signs[0]]
        if not house.parts and not sign.parts:
            subject = topic(house, clause, context)
            said.append(
                Said(subject, tests(sign, clause, context), sign, max(*houses, *signs), house)
            )
            if clause[0].kind not in ("in", "placed", "be", "moving"):
                used |= {*houses, *signs}
    if len(houses) == 1 and _is_that_sign(clause, context):
        house, placed = clause[houses[0]], context.placed
        subject = replace(topic(house, clause, context), skies=placed.skies)
        options = tuple(At(place) for place in context.places if isinstance(place, Sign))
        said.append(Said(subject, options, house, houses[0], house))
        used.add(houses[0])
    if _is_none(clause) and not topics:
        planets = Topic(tuple((each,) for each in PLANETS), "", stated_skies(clause, context))
        for at in (at for at in loose if clause[at].kind in ("state", "dignity")):
            said.append(
                Said(planets, tests(clause[at], clause, context), clause[at], at, denied=True)
            )
            used.add(at)
        for at in clause.places("aspect"):
            if clause[at + 1].kind == "house" and not clause[at + 1].parts:
                aspects = tuple(
                    Related("aspect", p) for p in points(clause[at + 1], clause, context)
                )
                said.append(Said(planets, aspects, clause[at], at, denied=True))
    return said, [at for at in loose if at not in used]


def _is_that_sign(clause: Clause, context: Context) -> bool:
    """ "This is your 9th house", straight after a sign."""
    is_pointed = clause[0].kind == "there" and clause[1].kind in ("be", "forms")
    return is_pointed and clause[2].kind == "house" and bool(clause[2].owner) and context.idle <= 1


def _is_equated(clause: Clause, house: int, sign: int) -> bool:
    between = clause.kinds_between(house, sign)
    return between.count("word") <= 2 and "about" not in between


def _is_none(clause: Clause) -> bool:
    """ "No planet", with no exception made."""
    is_nothing = any(
        clause[at].text == "nothing" and clause[at + 1].kind in ("placed", "be", "in")
        for at in clause.places("neg")
    )
    is_nothing = is_nothing and not clause.excepting and not clause.has("word")
    return is_nothing or (
        clause.has("planet_word", "count")
        and clause.has("neg", "neg_post")
        and not (clause.excepting or clause.has("kind_of"))
    )


def _contents(
    clause: Clause, places: list[int], topics: dict[int, Topic], context: Context
) -> list[Said]:
    named = [clause[at] for at in places] or [first(clause.phrases, "there", "pronoun")]
    subject = topic(named[0], clause, context)
    is_relative = clause.opener.key == "which" or not clause.has("word")
    if named[0].kind == "pronoun" or (named[0] is NOTHING and is_relative):
        subject = Topic((context.places,) if context.places else (), context.topic.owner)
    score = first(clause.phrases, "score")
    is_bindus = "bindus" in clause.keys("points") or (
        context.is_about_bindus and clause.has("points")
    )
    if score is not NOTHING and is_bindus and not clause.has("yardstick"):
        planets = [p for at in topics for p in points(clause[at], clause, context)]
        planets = [planet for planet in planets if isinstance(planet, Graha)]
        counts = [Bindus(score.amounts[0], planet) for planet in (None, *planets)]  # type: ignore[arg-type]
        return [Said(subject, tuple(counts), score, 0, named[0])] if places else []
    for at in clause.places("empty"):
        if clause[at].key == "empty":
            return [Said(subject, (Occupants(0, 0),), clause[at], at, named[0])]
        # In "when you replay it alone", it is she who is alone.
        is_hers = clause[at - 1].kind in ("graha", "word", "you", "pronoun")
        lone = [place for place in topics if 0 <= at - place <= 5]
        if lone and not is_hers and clause[at + 1].kind != "word":
            alone = (Occupants(1, 1),)
            return [Said(topics[lone[-1]], alone, clause[at], at, clause[lone[-1]])]
    if named[0].parts and clause.has("count"):
        return []
    if not places or any(clause[at].kind != "pronoun" and not clause[at].parts for at in topics):
        return []
    if _is_none(clause) and clause.has("in", "in_post", "holds", "have", "placed"):
        return [Said(subject, (Occupants(0, 0),), named[0], places[0], named[0], denied=False)]
    for at in clause.places("count", "planet_word") if not clause.has("kind_of", "aspect") else ():
        if clause[at].kind == "count" and clause[at].key.isdecimal():
            number = int(clause[at].key)
            return [Said(subject, (Occupants(number, number),), named[0], at, named[0])]
        if clause[at].key == "stellium":
            return [Said(subject, (Occupants(3, _ALL),), named[0], at, named[0])]
    return []


def unspoken_subject(clause: Clause, at: int, context: Context) -> Topic:
    """A person's sign or star, with no graha named, is the Moon's."""
    phrase = clause[at]
    skies = stated_skies(clause, context)
    label = first(clause.phrases, "sign_word", "star_word")
    owner = person(label) or person(phrase)
    is_labelled = label is not NOTHING and (
        bool(owner)
        or clause.has("colon")
        or contains(label.text, "of_birth")
        or (clause[0] is label and not label.det)
        or skies == MOVING
    )
    is_theirs = clause.has("you") or bool(owner) or skies == (NATAL,)
    meant: tuple[Point, ...] = ()
    # "As a Leo, you..."
    is_epithet = clause[0].kind == "as" and at == 1 and clause.mood is Mood.ASSERTED
    if is_epithet and phrase.det == "a" and phrase.kind in ("sign", "nakshatra"):
        meant = (Graha.MOON, Graha.SUN, LAGNA) if phrase.kind == "sign" else (Graha.MOON,)
    elif phrase.kind in ("nakshatra", "pada"):
        is_born = is_theirs and (clause.has("be", "in", "scope", "pada") or bool(owner))
        is_today = skies == MOVING and clause.keys("time") & {"today", "now"}
        meant = (Graha.MOON,) if is_labelled or is_born or is_today else ()
    elif phrase.kind == "sign" and label.kind == "sign_word" and is_labelled:
        meant = (Graha.MOON,) if label.key == "rashi" else (Graha.MOON, Graha.SUN, LAGNA)
    elif phrase.kind == "sign" and clause.has("rising"):
        meant = (LAGNA,) if is_theirs or skies else ()
    elif phrase.kind == "sign" and phrase.text == "rashi" and is_theirs:
        meant = (Graha.MOON,) if clause[at + 1].kind != "in_post" else ()
    elif phrase.kind == "sign" and [p.kind for p in clause.phrases[:2]] == ["you", "be"]:
        is_named = at <= 3 and clause[at + 1].kind != "word"
        meant = (Graha.MOON, Graha.SUN, LAGNA) if is_named else ()
    skies = (NATAL,) if owner and skies == MOVING else skies
    return Topic((meant,), owner, skies or (NATAL,)) if meant else Topic()
