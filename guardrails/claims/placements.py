"""From the clauses of one sentence to what they claim of grahas, houses and lords."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any, cast

from charts.jyotish.terms import Graha
from guardrails.claims import referents
from guardrails.claims.attributes import bodies, body_of, continues_subject, is_bare, tests
from guardrails.claims.claims import LAGNA, At, Claim, Is, Lord, Natal, Point, Related, Star, Test
from guardrails.claims.clauses import Clause
from guardrails.claims.context import Context, Topic
from guardrails.claims.houses import of_places, unspoken_subject
from guardrails.claims.phrase import ATTRIBUTES, NOTHING, PLACES, Phrase
from guardrails.claims.referents import person, points, topic
from guardrails.claims.relations import CARRIED, Link, is_lagna_as_place, links
from guardrails.claims.stating import Said, state

_VERBS = ("word", "be", "placed", "holds", "have", "rising")
_ECHO = frozenset({"graha", "be", "neg", "nahi"})


class Placements:
    """Reads the clauses of one sentence in order, keeping the context up to date."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._has_subject = False
        self._waiting: list[tuple[Clause, int]] = []  # attributes whose body is yet to come
        self._unfilled: list[Phrase] = []  # places whose occupants are yet to come
        self._named: list[Point] = []
        self._latest: Said | None = None
        self._was_placing = False  # the last clause said something of a body

    def read(self, clause: Clause) -> list[Claim]:
        if clause[0].kind == "except" and not clause.has(*ATTRIBUTES):
            return []
        if clause.opener.kind == "stop" and clause[0].kind in ("sign_word", "star_word"):
            self._has_subject = False
        found = list(links(clause))
        candidates = bodies(clause, found)
        topics = {at: topic(clause[at], clause, self._context) for at in candidates}
        said = [*self._lordships(clause, topics), *self._completed(clause, topics, found)]
        said += self._attributes(clause, topics, found)
        self._note_places(clause, before_links=True)
        for link in found:
            said += self._linked(clause, link, topics)
        self._latest = said[-1] if said else self._latest
        self._was_placing = bool(said)
        claims = [claim for each in said for claim in state(each, clause, self._context)]
        self._remember(clause, topics, found, said)
        return claims

    def _carried(self, clause: Clause, *, apposed: bool = False) -> Topic:
        """The subject that a clause leaves unsaid."""
        context = self._context
        if not self._has_subject:
            return context.section.topic
        known = context.topic
        if (apposed or clause.opener.key == "which") and context.last:
            known = context.last
        elif clause.opener.kind == "comma" and len(known.each) == len(context.last.each) == 1:
            known = replace(known, each=(known.each[0] + context.last.each[0],))
        return replace(known, skies=referents.stated_skies(clause, context) or known.skies)

    def _attributes(
        self, clause: Clause, topics: dict[int, Topic], found: list[Link]
    ) -> list[Said]:
        context = self._context
        targets = {link.target for link in found}
        said: list[Said] = []
        loose = []
        for at, phrase in enumerate(clause.phrases):
            is_place = phrase.kind == "there" or (
                at not in topics and is_lagna_as_place(clause, at)
            )
            if at in targets or not (phrase.kind in ATTRIBUTES or is_place):
                continue
            body = body_of(clause, at, list(topics), found)
            if body is not None and body != at:
                subject = topics.get(body) or topic(clause[body], clause, context)
                said += self._said_of(subject, clause, at, clause[body])
            elif phrase.kind != "there" or (not topics and clause[at - 1].kind in ("placed", "in")):
                loose.append(at)
        about_places, loose = of_places(clause, loose, topics, targets, context)
        said += about_places
        for at in loose if not topics or all(at < min(topics) for at in loose) else ():
            said += self._without_body(clause, at, is_alone=not topics)
        return said + self._in_sign_of(clause, topics)

    def _without_body(self, clause: Clause, at: int, *, is_alone: bool) -> list[Said]:
        subject = Topic()
        is_apposed = at == 0 and clause[at].kind in PLACES
        is_listed = is_apposed and clause.opener.kind in ("and", "or") and not self._was_placing
        if continues_subject(clause, at) and not is_listed:
            subject = self._carried(clause, apposed=is_apposed)
        implied = unspoken_subject(clause, at, self._context)
        if implied and subject.each == ((LAGNA,),) and clause[0].kind.endswith("_word"):
            subject = replace(subject, each=((LAGNA, *implied.each[0]),))
        if implied and (not subject or any(map(person, clause.cues("sign_word", "star_word")))):
            subject = implied
        if subject:
            return self._said_of(subject, clause, at, NOTHING)
        if is_alone and not clause.has("be", "have") and is_bare(clause, at):
            self._waiting = [*self._waiting[-4:], (clause, at)]
        return []

    def _said_of(self, subject: Topic, clause: Clause, at: int, body: Phrase) -> list[Said]:
        phrase, context = clause[at], self._context
        members = phrase.members if phrase.key == "and" else (phrase,)
        options = [tests(member, clause, context) for member in members]
        if len(members) > 1 and len(members) == len(subject.each):
            pairs = zip(subject.each, options, members, strict=True)
            return [Said(replace(subject, each=(e,)), o, m, at, body) for e, o, m in pairs]
        is_spread = len(subject.each) > 1 or clause.has("about", "maybe", "enter")
        if len(members) > 1 and is_spread:
            options = [tuple(test for option in options for test in option)]
        elif len(members) > 1 and phrase.kind == "house" and not clause.has("in", "mein"):
            options = [
                tuple(Related("bearing", test.place) for test in option if isinstance(test, At))
                for option in options
            ]
        whose = person(phrase) if phrase.kind in ("house", "lagna") else ""
        if whose and subject.owner and whose != subject.owner:
            options = [tuple(_in_chart_of(test, whose) for test in each) for each in options]
        return [Said(subject, option, phrase, at, body) for option in options if option]

    def _in_sign_of(self, clause: Clause, topics: dict[int, Topic]) -> list[Said]:
        """ "In Saturn's sign", and "through your Moon sign"."""
        said = []
        for at, phrase in enumerate(clause.phrases):
            is_governed = clause[at - 1].kind in ("in", "moving", "enter", "placed")
            is_governed = is_governed or clause[at + 1].kind == "mein"
            is_rashi = phrase.kind == "sign_word" and person(phrase) and phrase.key == "rashi"
            if not is_governed or not (is_rashi or phrase.text in ("sign_word", "star_word")):
                continue
            others = [place for place in topics if place < at]
            subject = topics[others[-1]] if others else self._carried(clause)
            graha = points(phrase, clause, self._context)[0]
            if person(phrase):
                test = At(Natal(graha, person(phrase)))
                said.append(Said(subject, (test,), phrase, at))
            elif phrase.kind == "graha":
                by_star = phrase.text == "star_word"
                each = tuple(tuple(Lord(p, by_star) for p in one) for one in subject.each)
                said.append(Said(replace(subject, each=each), (Is(graha),), phrase, at))
        return said

    def _lordships(self, clause: Clause, topics: dict[int, Topic]) -> list[Said]:
        """ "Venus, your 9th lord" and "your 9th lord is not Venus"."""
        pairs = [(m, m.of, at) for at in clause.places("graha") for m in clause[at].members if m.of]
        lords, grahas = clause.places("lord_of"), clause.places("graha")
        if len(lords) == len(grahas) == 1:
            between = set(clause.kinds_between(lords[0], grahas[0]))
            if between & {"be", "colon", "forms", "as"} and between <= _COPULA:
                pairs.append((clause[grahas[0]], clause[lords[0]], max(*lords, *grahas)))
        elif (
            len(lords) == 1
            and not grahas
            and all(p.kind in _COPULA for p in clause.phrases[: lords[0]])
        ):
            is_predicate = clause[lords[0] + 1].kind in ("nothing", "be", "close")
            if is_predicate and self._has_subject and (known := self._carried(clause)):
                return self._is_lord(clause, known.each[0], clause[lords[0]], lords[0])
            if is_predicate and not self._has_subject:
                self._waiting.append((clause, lords[0]))
        return [
            each
            for graha, lord, at in pairs
            for each in self._is_lord(clause, points(graha, clause, self._context), lord, at)
        ]

    def _is_lord(
        self, clause: Clause, grahas: Iterable[Point], lord: Phrase, at: int
    ) -> list[Said]:
        listed = lord.of.parts if lord.of and lord.of.key == "and" else ()
        lords = [replace(lord, of=part) for part in listed] or [lord]
        each = tuple(filter(None, (points(one, clause, self._context) for one in lords)))
        subject = Topic(each, person(lord), _lordship_skies(clause, self._context))
        return [Said(subject, tuple(map(Is, grahas)), lord, at)]

    def _completed(self, clause: Clause, topics: dict[int, Topic], found: list[Link]) -> list[Said]:
        """What earlier clauses began, as in "At 19° Aries, your Sun", now that a body has come."""
        implied = [at for at in clause.places("sign_word", "star_word") if person(clause[at])]
        if not topics and not (implied and len(clause.phrases) == 1):
            return []
        at = min(topics or implied)
        body, subject = clause[at], topics.get(at) or topic(clause[at], clause, self._context)
        waiting, self._waiting = self._waiting, []
        said: list[Said] = []
        is_whole = all(
            p.kind in _ECHO or p.kind in ("star_word", "sign_word", "lagna", "close")
            for p in clause.phrases
        )
        for earlier, place in waiting:
            phrase = earlier[place]
            if phrase.kind == "lord_of" and body.kind == "graha" and at == 0:
                said += self._is_lord(earlier, subject.each[0], phrase, at)
            elif phrase.kind != "lord_of" and not clause.has(phrase.kind):
                is_opening = earlier[0].kind in ("in", "on", "from", "placed", "dignity", "state")
                has_verb = at > 0 and clause[0].kind in _VERBS
                if (is_opening and at <= 1 and earlier.opener.kind != "if") or has_verb or is_whole:
                    said += [
                        replace(s, at=at) for s in self._said_of(subject, earlier, place, body)
                    ]
        if said or found or not is_whole or body.kind != "graha" or body.of:
            return said
        if self._unfilled and clause.opener.kind in ("colon", "dash", "comma", "open"):
            options = (tests(place, clause, self._context) for place in self._unfilled)
            return [Said(subject, option, body, at) for option in options if option]
        if self._latest and clause.has("be", "nahi") and len(clause.phrases) <= 3:
            echoed = self._latest
            if not any(isinstance(test, Is) for test in echoed.tests):
                inherited = replace(subject, skies=subject.skies or echoed.subject.skies)
                return [Said(inherited, echoed.tests, body, at, denied=clause.has("neg", "nahi"))]
        return []

    def _linked(self, clause: Clause, link: Link, topics: dict[int, Topic]) -> list[Said]:
        context = self._context
        verb, body = clause[link.verb], clause[link.agent]
        agent = topics.get(link.agent) or topic(body, clause, context)
        if link.agent == CARRIED:
            agent = self._carried(clause)
        named = clause[link.target]
        target = topics.get(link.target) or topic(named, clause, context)
        if (
            link.how == "lord"
            and named.kind in ("nothing", "pronoun", "sign_word")
            and not person(named)
        ):
            known = self._carried(clause) if named is NOTHING else context.topic
            target = Topic((context.places or sum(known.each, ()),))
        elif link.target == CARRIED:
            target = self._carried(clause)
        elif named.kind == "pronoun" and link.agent != link.target:
            target = Topic(((*context.places, *sum(target.each, ())),), target.owner)
        if not agent or not target or not all(target.each):
            return []
        if link.how == "lord":
            ruled = tuple(tuple(_lords(each)) for each in target.each)
            subject = Topic(ruled, target.owner, _lordship_skies(clause, context))
            return [Said(subject, tuple(map(Is, sum(agent.each, ()))), verb, link.verb)]
        how = cast(Any, link.how)
        if link.agent == link.target:
            pairs = (permutations if clause.has("mutual") else combinations)(agent.each, 2)
            either = how == "aspect" and not clause.has("mutual")
            hows = (how, "aspected") if either else (how,)
            return [
                Said(
                    replace(agent, each=(one,)),
                    tuple(Related(h, p) for p in other for h in hows),
                    verb,
                    link.verb,
                    body,
                )
                for one, other in pairs
            ]
        if named.kind == "house" and named.parts and not person(named) and not agent.owner:
            return []  # "Saturn aspects the 3rd, 7th and 10th" counts from Saturn
        whose = target.owner or ("you" if named.scope == "natal" else "")
        said = []
        for each in target.each:
            options: tuple[Test, ...] = tuple(Related(how, point) for point in each)
            is_natal = named.kind not in PLACES and not any(map(str.isdecimal, agent.skies))
            if whose and (is_natal or agent.owner not in ("", whose)):
                options = tuple(_in_chart_of(test, whose) for test in options)
            said.append(Said(agent, options, verb, link.verb, body))
        return said

    def _note_places(self, clause: Clause, *, before_links: bool) -> None:
        named = [at for at in clause.places(*PLACES, "lagna") if not clause.negates(at)]
        places = [point for at in named for point in points(clause[at], clause, self._context)]
        if places:
            self._context.places = tuple(places)

    def _remember(
        self, clause: Clause, topics: dict[int, Topic], found: list[Link], said: list[Said]
    ) -> None:
        context = self._context
        has_room = clause.has("count", "planet_word", "holds", "have") and not topics
        if has_room or topics or clause.has(*PLACES):
            self._unfilled = [p for p in clause.phrases if p.kind in PLACES] if has_room else []
        known = [at for at, each in topics.items() if each]
        if known and not (self._has_subject and _is_aside(clause, known[0], found, said)):
            subject = topics[known[0]]
            context.topic = replace(subject, owner=subject.owner or _owner_of_any(clause))
            self._has_subject = True
        elif not known and (implied := next((s.subject for s in said if s.body is NOTHING), None)):
            context.topic = implied if not self._has_subject else context.topic
            self._has_subject = self._has_subject or not clause.has("house")
        elif not known and not found and clause[0].kind in PLACES and not is_bare(clause, 0):
            context.topic = context.last = topic(clause[0], clause, context)
            self._has_subject = False
        ends = [*known, *(link.target for link in found if link.target >= 0)]
        if ends:
            end = max(ends)
            context.last = topics.get(end) or topic(clause[end], clause, context)
        self._named += [
            p for at in known for e in topics[at].each for p in e if isinstance(p, Graha)
        ]
        context.recent = tuple(dict.fromkeys(self._named)) or context.recent
        self._named = list(dict.fromkeys(self._named))


_COPULA = frozenset({"be", "colon", "forms", "as", "neg", "scope", "in", "time", "about", "you"})


def _is_aside(clause: Clause, body: int, found: list[Link], said: list[Said]) -> bool:
    """Whether a later clause only mentions a graha, leaving the subject as it was."""
    if any(link.agent == CARRIED for link in found):
        return True
    is_subject = any(each.body is clause[body] for each in said) or body == 0
    return not is_subject or (clause[body].text.endswith("_word") and not person(clause[body]))


def _owner_of_any(clause: Clause) -> str:
    owned = (person(p) for p in clause.phrases if p.kind in ("house", "scope", "lagna", "varga"))
    return next(filter(None, owned), "")


def _lordship_skies(clause: Clause, context: Context) -> tuple[str, ...]:
    return tuple(sky for sky in referents.stated_skies(clause, context) if sky.isdecimal())


def _lords(ruled: tuple[Point, ...]) -> Iterable[Point]:
    for point in ruled:
        yield Lord(point, isinstance(point, Star))
        if isinstance(point, Graha):
            yield Lord(point, by_star=True)


def _in_chart_of(test: Test, owner: str) -> Test:
    if isinstance(test, At):
        return At(Natal(test.place, owner))
    return replace(test, other=Natal(test.other, owner)) if isinstance(test, Related) else test
