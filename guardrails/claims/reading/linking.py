"""Turning the links of a clause, and its words of lordship, into things said."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, permutations

from charts.jyotish.drishti import ASPECTS
from charts.jyotish.terms import Graha
from guardrails.claims.claims import (
    NATAL,
    At,
    House,
    How,
    Is,
    Lord,
    Natal,
    Point,
    Related,
    Star,
    Test,
)
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import NOTHING, PLACES, Phrase
from guardrails.claims.parsing.roles import role
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.referents import person, points, stated_skies, topic
from guardrails.claims.reading.relations import CARRIED, Link

_COPULA = frozenset({"be", "colon", "forms", "as", "neg", "scope", "in", "time", "about", "you"})


def linked(clause: Clause, link: Link, carried: Topic, context: Context) -> list[Said]:
    verb, body, named = clause[link.verb], clause[link.agent], clause[link.target]
    agent = carried if link.agent == CARRIED else topic(body, clause, context)
    target = _target(clause, link, carried, context)
    if not agent or not target or not all(target.each):
        return []
    if link.how == "lord":
        ruled = tuple(tuple(_lords(each)) for each in target.each)
        subject = Topic(ruled, target.owner, _vargas(clause, context))
        meant = agent.points + (() if body.kind in ("graha", "lord_of") else context.subjects[:1])
        is_unsaid = named.kind in ("nothing", "pronoun", "sign_word") and not person(named)
        return [Said(subject, tuple(map(Is, meant)), verb, link.verb, is_unsaid=is_unsaid)]
    if link.agent == link.target:
        return list(_among(agent, link.how, clause, link))
    if named.parts and not person(named) and not agent.owner and _is_own_count(agent, target):
        return []
    whose = target.owner or ("you" if named.scope == "natal" else "")
    is_fixed = named.kind not in PLACES and not any(map(str.isdecimal, agent.skies))
    said = []
    for each in target.each:
        tests: tuple[Test, ...] = tuple(Related(link.how, point) for point in each)
        if whose and (is_fixed or agent.owner not in ("", whose)):
            tests = tuple(in_chart_of(test, whose) for test in tests)
        said.append(Said(agent, tests, verb, link.verb, body))
    return said


def _is_own_count(agent: Topic, target: Topic) -> bool:
    """ "Saturn aspects the 3rd, 7th and 10th" counts from Saturn."""
    counts = {
        count for p in agent.points if isinstance(p, Graha) for count in ASPECTS[p] or (5, 7, 9)
    }
    return all(isinstance(house, House) and house.number in counts for house in target.points)


def _target(clause: Clause, link: Link, carried: Topic, context: Context) -> Topic:
    named = clause[link.target]
    if (
        link.how == "lord"
        and named.kind in ("nothing", "pronoun", "sign_word")
        and not person(named)
    ):
        return Topic((context.places or (carried if named is NOTHING else context.topic).points,))
    if link.target == CARRIED and link.how == "aspect" and len(carried.each) == 1:
        return replace(carried, each=((*carried.points, *context.places),))
    if link.target == CARRIED:
        return carried
    target = topic(named, clause, context)
    if named.kind == "pronoun" and named.key != "they" and link.agent != link.target:
        return Topic(((*context.places, *target.points),), target.owner)
    return target


def _among(group: Topic, how: How, clause: Clause, link: Link) -> Iterator[Said]:
    """ "The Sun and Mars are conjunct". An aspect between two need only go one way."""
    is_mutual = clause.has("mutual")
    ways: tuple[How, ...] = (how, "aspected") if how == "aspect" and not is_mutual else (how,)
    for one, other in (permutations if is_mutual else combinations)(group.each, 2):
        tests = tuple(Related(way, point) for point in other for way in ways)
        subject = replace(group, each=(one,))
        yield Said(subject, tests, clause[link.verb], link.verb, clause[link.agent])


def _lords(ruled: tuple[Point, ...]) -> Iterator[Point]:
    for point in ruled:
        yield Lord(point, isinstance(point, Star))
        if isinstance(point, Graha):
            yield Lord(point, by_star=True)


def _vargas(clause: Clause, context: Context) -> tuple[str, ...]:
    """Beside a varga, "your 7th lord" may still be that of the birth chart."""
    vargas = tuple(sky for sky in stated_skies(clause, context) if sky.isdecimal())
    return (*vargas, NATAL) if vargas and clause.has(*PLACES, "dignity") else vargas


def in_chart_of(test: Test, owner: str) -> Test:
    if isinstance(test, At):
        return At(Natal(test.place, owner))
    return replace(test, other=Natal(test.other, owner)) if isinstance(test, Related) else test


def lordships(clause: Clause, carried: Topic, context: Context) -> Iterator[Said]:
    """ "Venus, your 9th lord", "your 9th lord is not Venus" and "...and is your 9th lord"."""
    lords, grahas = clause.places("lord_of"), clause.places("graha")
    for at in grahas:
        for graha in clause[at].members:
            if graha.of and graha.kind == "graha":
                yield as_lord(points(graha, clause, context), graha.of, clause, at, context)
    for at in lords:
        # "Your lagna lord Venus's dasha".
        period = clause[at + 1]
        is_named = clause[at].of and period.kind == "period" and not period.det
        if is_named and period.of and period.of.start == period.start:
            yield as_lord(points(period.of, clause, context), clause[at], clause, at, context)
    if len(lords) == len(grahas) == 1:
        between = set(clause.kinds_between(lords[0], grahas[0]))
        is_choice = clause[grahas[0]].key == "or"
        if (between & {"be", "colon", "forms", "as"} or is_choice) and between <= _COPULA:
            named = points(clause[grahas[0]], clause, context)
            said = as_lord(named, clause[lords[0]], clause, max(*lords, *grahas), context)
            yield replace(said, words=clause[grahas[0]]) if is_choice else said
    elif len(lords) == 1 and _is_said_of_it(clause, lords[0]):
        meant = (*topic(clause[0], clause, context).points, *context.salient)
        if grahas_meant := [point for point in meant if isinstance(point, Graha | Lord)]:
            yield as_lord(grahas_meant, clause[lords[0]], clause, lords[0], context)
    elif [p.kind for p in clause.phrases[1:]] == ["be", "graha"] and clause[0].text in role("that"):
        if context.idle <= 1 and context.topic and isinstance(context.topic.points[0], Lord):
            named = points(clause[2], clause, context)
            yield Said(context.topic, tuple(map(Is, named)), clause[2], 2)
    elif carried and _is_title(clause) and clause.opener.kind not in ("and", "or"):
        yield as_lord(
            (*carried.each[0], *context.subjects[:1]), clause[lords[0]], clause, lords[0], context
        )


def _is_said_of_it(clause: Clause, lord: int) -> bool:
    """ "It is also your 4th lord"."""
    is_pronoun = clause[0].kind == "pronoun" and clause[0].key in ("it", "he")
    return is_pronoun and set(clause.kinds_between(0, lord)) <= _COPULA and bool(clause[lord].of)


def _is_title(clause: Clause) -> bool:
    """A clause that is only a lordship, such as "as ruler of your 4th"."""
    others = {phrase.kind for phrase in clause.phrases} - _COPULA - {"close"}
    return others == {"lord_of"} and len(clause.places("lord_of")) == 1


def as_lord(
    grahas: Iterable[Point], lord: Phrase, clause: Clause, at: int, context: Context
) -> Said:
    subject = Topic(topic(lord, clause, context).each, person(lord), _vargas(clause, context))
    is_unsaid = lord.of is None and lord.owner == "it"
    return Said(subject, tuple(map(Is, grahas)), lord, at, is_unsaid=is_unsaid)


def in_sign_of(
    clause: Clause, topics: dict[int, Topic], carried: Topic, context: Context
) -> Iterator[Said]:
    """ "Shani ki rashi mein", and "through your Moon sign"."""
    for at, phrase in enumerate(clause.phrases):
        is_governed = clause[at - 1].kind in ("in", "moving", "enter", "placed")
        is_rashi = phrase.kind == "sign_word" and person(phrase) and phrase.key == "rashi"
        if not (is_governed or clause[at + 1].kind == "in_post"):
            continue
        if not (is_rashi or phrase.text in ("sign_word", "star_word")):
            continue
        subject = next((topics[place] for place in reversed(topics) if place < at), carried)
        graha = points(phrase, clause, context)[0]
        if person(phrase):
            yield Said(subject, (At(Natal(graha, person(phrase))),), phrase, at)
        elif phrase.kind == "graha":
            by_star = phrase.text == "star_word"
            each = tuple(tuple(Lord(point, by_star) for point in one) for one in subject.each)
            yield Said(replace(subject, each=each), (Is(graha),), phrase, at)
