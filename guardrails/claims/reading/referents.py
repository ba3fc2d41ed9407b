"""What a phrase refers to: which points, whose, and in which sky."""

from dataclasses import replace

from charts.jyotish.terms import Graha, Sign
from guardrails.claims.claims import LAGNA, MOVING, NATAL, TRANSIT, House, Lord, Named, Point, Star
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import NOTHING, Phrase, every, first
from guardrails.claims.parsing.roles import contains, role
from guardrails.claims.reading.context import Context, Topic

SLOW = (Graha.JUPITER, Graha.SATURN, Graha.RAHU, Graha.KETU)
_MOTION = ("be", "enter", "moving", "lasts", "begin", "end")
_OF_A_SKY = ("varga", "scope", "moving", "running", "date", "time")


def cues(clause: Clause, context: Context, *kinds: str) -> list[Phrase]:
    """The clause's own cues of these kinds, or else those of its heading."""
    return clause.cues(*kinds) or every(context.section.cues, *kinds)


def person(phrase: Phrase) -> str:
    """The person whose thing this is said to be, if any."""
    if phrase.owner not in ("", "it"):
        return phrase.owner
    return person(phrase.of) if phrase.of else ""


def owner(clause: Clause, context: Context, phrase: Phrase = NOTHING, carried: str = "") -> str:
    """Whose chart a clause is about."""
    phrases = (*clause.phrases, *clause.fronted)
    owned = every(phrases, "scope", "varga", "house", "lagna", "period", "dasha", "origin")
    found = person(phrase) or next(filter(None, map(person, owned)), "") or carried
    holders = [p for at, p in enumerate(clause.phrases) if _is_holder(clause, at)]
    if not found and holders:
        found = {"neither": "both", "he": "they"}.get(holders[0].key, holders[0].key)
    if not found and _names_that_chart(clause):
        found = context.introduced
    headed = (p.key if p.kind == "person" else person(p) for p in context.section.cues)
    found = found or next(filter(None, headed), "") or context.owner
    return context.third_person or found if found == "they" else found


def _is_holder(clause: Clause, at: int) -> bool:
    """The "you" of "you have" or "for you", or a person in the same part."""
    phrase, after = clause[at], clause[at + 1]
    if phrase.kind == "you":
        return True
    if phrase.kind == "person":
        is_set_off = after.kind in ("have", "be", "colon", "scope", "on_post", "dosha", "time")
        return is_set_off or clause[at - 1].text == "for"
    return is_human(clause, at)


def is_human(clause: Clause, at: int) -> bool:
    """Whether "he" or "she" is a person, as in "she has a Leo Moon", and not a graha."""
    if (clause[at].kind, clause[at].key) != ("pronoun", "he"):
        return False
    if clause[at].text in ("her", "him") or clause[at + 1].kind in ("in", "placed"):
        return False
    is_having = clause[at + 1].kind == "have" and clause[at + 2].kind not in (
        "enter",
        "be",
        "placed",
    )
    is_graha = clause.has("conjunct", "aspect", "rules", "placed", "opposite", "lord_of")
    return is_having or (clause.has("dosha", "yoga", "period", "lagna", "koota") and not is_graha)


def _names_that_chart(clause: Clause) -> bool:
    return any(
        cue.key == "chart" and cue.text.split()[0] in role("that") for cue in clause.cues("scope")
    )


def points_at_varga(clause: Clause, context: Context) -> bool:
    """Whether "there", "in that chart" or "its lagna" picks up a varga that was just named."""
    if not context.varga or clause.keys("time") & {"now", "today"}:
        return False
    if clause.cues("scope"):
        return _names_that_chart(clause)
    if context.left_varga:
        return False
    return any(cue.text in role("that_place") for cue in clause.cues("there")) or any(
        phrase.owner == "it" for phrase in every(clause.phrases, "lagna")
    )


def stated_skies(clause: Clause, context: Context, body: Phrase = NOTHING) -> tuple[str, ...]:
    """The skies that the words themselves allow, or none if they do not say."""
    if not (body.scope or clause.fronted or context.varga or clause.has(*_OF_A_SKY)):
        return ()
    vargas = [cue.key for cue in clause.cues("varga")]
    if vargas and any(cue.key == "chart" and cue.owner for cue in every(clause.phrases, "scope")):
        vargas += ["1"] * (len(clause.places("sign", "house")) > 1)
    if body.scope or vargas:
        return tuple(sky for key in ([body.scope] if body.scope else vargas) for sky in _skies(key))
    if points_at_varga(clause, context):
        return (context.varga,)
    scopes = [cue for cue in clause.cues("scope") if cue.key != "transit"]
    firmly_natal = any(not contains(cue.text, "for_you") for cue in scopes)
    moving = "transit" in clause.keys("scope")
    moving = moving or any(cue.text.startswith("transit") for cue in clause.cues("moving"))
    # "Meen mein chal rahe hain" is said only of a transit.
    moving = moving or any(
        clause[at - 1].kind == "in_post" and clause[at - 2].kind in ("sign", "house")
        for at in clause.places("running")
        if not clause.has("period", "dasha")
    )
    if moving or clause.cues("date") or clause.keys("time") & {"now", "today"}:
        is_theirs = firmly_natal or ((scopes or person(body)) and not moving)
        # "From 2028, Venus in the 10th brings praise" dates the praise.
        is_given = not (moving or clause.has("date", "time", *_MOTION)) and clause.has("word")
        return (NATAL, *MOVING) if is_theirs else (*MOVING, NATAL) if is_given else MOVING
    if firmly_natal:
        could_be_varga = all(cue.text == "chart" and not cue.owner for cue in scopes)
        return (NATAL, *filter(str.isdecimal, context.skies if could_be_varga else ()))
    return ()


def _skies(key: str) -> tuple[str, ...]:
    return MOVING if key == TRANSIT else (NATAL,) if key in ("1", "chart") else (key,)


def likely_skies(clause: Clause, context: Context, body: Phrase) -> tuple[str, ...]:
    """The skies that a clause could mean when it does not say."""
    heading = Clause(context.section.cues)
    headed = stated_skies(heading, context)
    if headed and (not person(body) or headed[0].isdecimal()):
        return headed if headed[0].isdecimal() or headed == (NATAL,) else (*headed, NATAL)
    if context.announced and body.kind == "graha" and (context.varga or not person(body)):
        return context.announced
    lingering = tuple(
        sky for sky in context.skies if sky not in MOVING or not (person(body) or body.of)
    )
    lingering = tuple(dict.fromkeys((*lingering, *context.question.vargas)))
    if person(body) and not clause.has("enter"):
        return (NATAL, *lingering)
    if clause.has("moving", "enter", "end", "lasts") or "future" in clause.keys("time"):
        return (NATAL, *MOVING, *lingering)
    is_plain = "is" in clause.keys("be") and not clause.has("placed", "have", "scope", "holds")
    is_passing = any(phrase.text == "aspecting" for phrase in clause.phrases)
    # Nobody gives a quick graha's house in transit without saying when.
    is_personal = clause.has("aspect") or (clause.has("house", "lagna") and body.key not in SLOW)
    # Nor its dignity.
    is_personal = is_personal or (clause.has("dignity") and not clause.has("sign"))
    could_move = is_passing or (is_plain and not is_personal and not context.at_birth)
    return (NATAL, TRANSIT, *lingering) if could_move else (NATAL, *lingering)


def origin(clause: Clause, context: Context) -> Point | None:
    """Where the clause, or its heading, says that houses are counted from."""
    said = first(cues(clause, context, "origin"), "origin")
    return next(iter(points(said.of, clause, context)), None) if said.of else None


def points(phrase: Phrase, clause: Clause, context: Context) -> tuple[Point, ...]:
    """Each point that one phrase could mean."""
    if phrase.parts:
        return tuple(point for part in phrase.parts for point in points(part, clause, context))
    match phrase.kind:
        case "lagna" | "lord_of" if "." in phrase.key:
            return (Named(phrase.key),)
        case "graha":
            return (Graha(phrase.key),)
        case "lagna":
            return (LAGNA,)
        case "sign":
            return (Sign(int(phrase.key)),)
        case "nakshatra":
            return (Star(int(phrase.key)),)
        case "house":
            starts = _origins(phrase, clause, context)
            return tuple(House(int(n), start) for n in phrase.key.split() for start in starts)
        case "lord_of":
            return _lords(phrase, clause, context)
        case "there":
            wants_star = phrase.key == "star"
            fitting = [place for place in context.places if isinstance(place, Star) == wants_star]
            if contains(phrase.text, "sign") and not any(isinstance(p, Sign) for p in fitting):
                return ()
            return tuple(fitting or context.places)
        case "pronoun":
            return context.topic.points
        case "sign_word" | "star_word":
            return (Graha.MOON,)
    return ()


def _origins(house: Phrase, clause: Clause, context: Context) -> tuple[Point | None, ...]:
    said = points(house.of, clause, context) if house.of else (origin(clause, context),)
    if said == (None,) and (lingering := context.counted_from or context.origin):
        return (None, lingering)
    return tuple(None if start == LAGNA and not house.of else start for start in said)


def _lords(lord: Phrase, clause: Clause, context: Context) -> tuple[Point, ...]:
    if lord.of:
        ruled = points(lord.of, clause, context)
    elif lord.key != "lord":
        ruled = context.topic.points or (Graha.MOON,)
    elif lord.owner == "it":
        earlier = [p for p in every(clause.phrases, "house", "sign") if p.end < lord.start]
        ruled = points(earlier[-1], clause, context) if earlier else context.places
        ruled += () if earlier else context.stars
    else:
        ruled = (LAGNA, Graha.MOON) if lord.owner else ()
    return tuple(Lord(point, lord.key == "star" or isinstance(point, Star)) for point in ruled)


def topic(phrase: Phrase, clause: Clause, context: Context) -> Topic:
    """The things that a phrase names, each of which the clause then speaks of."""
    if phrase.kind == "pronoun":
        return _antecedent(phrase, clause, context)
    members = phrase.members if phrase.key != "or" else (phrase,)
    if phrase.kind == "lord_of" and phrase.of and phrase.of.key == "and":
        members = tuple(replace(phrase, of=ruled) for ruled in phrase.of.parts)
    each = tuple(filter(None, (points(member, clause, context) for member in members)))
    return Topic(each, person(phrase), stated_skies(clause, context, phrase))


def _antecedent(pronoun: Phrase, clause: Clause, context: Context) -> Topic:
    known = context.topic
    skies = stated_skies(clause, context) or known.skies
    if pronoun.key == "yours":
        return Topic(known.each, pronoun.owner, stated_skies(clause, context))
    if pronoun.key == "they":
        several = known.each if len(known.each) > 1 else tuple((p,) for p in context.recent)
        return Topic(several if len(several) > 1 else (), known.owner, skies)
    either = known.points + context.last.points
    is_placed = clause.has("sign", "nakshatra") and not clause.has("word")
    is_graha = (
        pronoun.key == "he" or is_placed or clause.has("placed", "aspect", "rules", "lord_of")
    )
    if not either and is_graha:
        either = context.salient[:1]
    return Topic((tuple(dict.fromkeys(either)),) if either else (), known.owner, skies)
