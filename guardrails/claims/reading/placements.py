"""From the clauses of one sentence to what they claim of grahas, houses and lords."""

from dataclasses import replace

from charts.jyotish.terms import Graha, Sign
from guardrails.claims.claims import LAGNA, Claim, Is, Related
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import ATTRIBUTES, NOTHING, PLACES, every
from guardrails.claims.parsing.roles import role
from guardrails.claims.reading.attributes import (
    bodies,
    body_of,
    continues_subject,
    is_bare,
    said_of,
)
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.fragments import Fragments
from guardrails.claims.reading.houses import of_places, unspoken_subject
from guardrails.claims.reading.linking import in_sign_of, linked, lordships
from guardrails.claims.reading.referents import person, points, points_at_varga, stated_skies, topic
from guardrails.claims.reading.relations import (
    CARRIED,
    Link,
    is_lagna_as_place,
    links,
)
from guardrails.claims.reading.stating import state

_LABELS = ("sign_word", "star_word")


class Placements:
    """Reads the clauses of one sentence in order, keeping the context up to date."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._fragments = Fragments(context)
        self._has_subject = False
        self._was_placing = False  # the last clause said something of a body
        self._grahas: dict[Graha, None] = {}

    def read(self, clause: Clause) -> list[Claim]:
        if clause[0].kind == "except" and not clause.has(*ATTRIBUTES):
            return []
        if clause.opener.kind == "stop" and clause[0].kind in _LABELS:
            self._has_subject = False
        context, found = self._context, list(links(clause))
        topics = {at: topic(clause[at], clause, context) for at in bodies(clause, found)}
        carried = self._carried(clause)
        said = [*lordships(clause, carried if self._has_subject else Topic(), context)]
        said += self._fragments.completed(clause, topics, is_linked=bool(found))
        said += self._attributes(clause, topics, found)
        said += in_sign_of(clause, topics, carried, context)
        # "Venus owns the sign" means one of this clause's, and "aspects it" an earlier one's.
        for link in (link for link in found if link.how != "lord"):
            said += linked(clause, link, carried, context)
        self._note_places(clause)
        for link in (link for link in found if link.how == "lord"):
            said += linked(clause, link, carried, context)
        claims = [claim for each in said for claim in state(each, clause, context)]
        self._fragments.note(clause, topics, found, said)
        self._remember(clause, topics, found, said)
        return claims

    def leftovers(self) -> list[Claim]:
        """What the sentence joins without any grammar that was understood."""
        pairs = self._fragments.leftovers()
        return [claim for said, clause in pairs for claim in state(said, clause, self._context)]

    def _carried(self, clause: Clause, *, apposed: bool = False) -> Topic:
        """The subject that a clause leaves unsaid."""
        context = self._context
        if not self._has_subject:
            is_counted = any(house.of for house in every(clause.phrases, "house"))
            is_elliptical = (
                clause.has("varga", "origin") or (is_counted and context.in_item)
            ) and not clause.has("word", "lagna")
            is_owned = any(p.owner in ("it", "they") for p in every(clause.phrases, "aspect"))
            is_label = clause[0].kind == "placed" and clause[1].kind == "colon"
            if (
                (is_elliptical or is_owned or is_label)
                and not context.section.topic
                and context.subjects
            ):
                return Topic((context.subjects[:1],), "", stated_skies(clause, context))
            return context.section.topic
        known = context.topic
        if (apposed or clause.opener.key == "which") and context.last:
            known = context.last
        elif clause.opener.kind == "comma" and len(known.each) == len(context.last.each) == 1:
            known = replace(known, each=(tuple(dict.fromkeys(known.points + context.last.points)),))
        return replace(known, skies=stated_skies(clause, context) or known.skies)

    def _attributes(
        self, clause: Clause, topics: dict[int, Topic], found: list[Link]
    ) -> list[Said]:
        context, targets = self._context, {link.target for link in found}
        said: list[Said] = []
        loose = []
        for at, phrase in enumerate(clause.phrases):
            is_place = phrase.kind == "there" or (
                at not in topics and is_lagna_as_place(clause, at)
            )
            if at in targets or not (phrase.kind in ATTRIBUTES or is_place):
                continue
            if phrase.kind == "there" and _is_a_chart(clause, at, context):
                continue
            body = body_of(clause, at, list(topics), found)
            if body is not None and body != at:
                subject = topics.get(body) or topic(clause[body], clause, context)
                said += said_of(subject, clause, at, clause[body], context)
            elif phrase.kind != "there" or (not topics and clause[at - 1].kind in ("placed", "in")):
                loose.append(at)
        about_places, loose = of_places(clause, loose, topics, targets, context)
        said += about_places
        for at in loose if not topics or all(at < min(topics) for at in loose) else ():
            if subject := self._unsaid_subject(clause, at):
                said += said_of(subject, clause, at, NOTHING, context)
            elif not topics and not clause.has("be", "have") and is_bare(clause, at):
                self._fragments.hold(clause, at)
        return said

    def _unsaid_subject(self, clause: Clause, at: int) -> Topic:
        subject = Topic()
        is_apposed = at == 0 and clause[at].kind in PLACES
        is_listed = clause.opener.kind in ("and", "or") or clause[at].kind == "house"
        is_listed = (
            is_listed and is_apposed and not self._was_placing and clause[1].kind != "in_post"
        )
        is_listed = is_listed and clause.opener.kind in ("and", "or", "comma")
        # "It aspects Pisces, your 7th house".
        is_of_sign = [type(point) for point in self._context.last.points] == [Sign]
        is_alone = len(clause.phrases) == 1 and clause.opener.kind == "comma"
        is_listed = is_listed and not (is_of_sign and is_alone and person(clause[at]))
        if continues_subject(clause, at) and not is_listed:
            subject = self._carried(clause, apposed=is_apposed)
        implied = unspoken_subject(clause, at, self._context)
        if implied.owner == "they" and not self._context.third_person:
            # With nobody else spoken of, "her nakshatra" may be that of Venus.
            implied = replace(implied, each=((*implied.points, *self._context.subjects[:1]),))
        if implied and (not subject or any(map(person, every(clause.phrases, *_LABELS)))):
            return implied
        is_moons = clause[at].kind in ("nakshatra", "pada") or clause[at].text == "rashi"
        if subject.points == (LAGNA,) and (is_moons or (implied and clause[0].kind in _LABELS)):
            return replace(subject, each=((LAGNA, *(implied.points or (Graha.MOON,))),))
        return subject

    def _note_places(self, clause: Clause) -> None:
        is_empty = clause.has("planet_word")  # "no planet is in the 10th" still names the 10th
        named = [at for at in clause.places(*PLACES, "lagna") if is_empty or not clause.negates(at)]
        if places := [point for at in named for point in points(clause[at], clause, self._context)]:
            self._context.note_places(tuple(places))

    def _remember(
        self, clause: Clause, topics: dict[int, Topic], found: list[Link], said: list[Said]
    ) -> None:
        context = self._context
        self._was_placing = any(
            not isinstance(each.tests[0], Related | Is) for each in said if each.tests
        )
        known = [at for at, each in topics.items() if each]
        is_new = bool(known) and not (
            self._has_subject and _is_aside(clause, known[0], found, said)
        )
        if is_new:
            subject = topics[known[0]]
            # "Now to Saturn" is no transit.
            is_stated = clause.has("scope", "varga", "moving") or every(clause.fronted, "scope")
            skies = subject.skies if said or is_stated else ()
            context.topic = Topic(subject.each, subject.owner or _owner_of_any(clause), skies)
            self._has_subject = True
            if clause[known[0]].kind != "pronoun":
                context.note_subjects(subject.points[:1] if len(subject.each) == 1 else ())
        elif not known:
            self._remember_place(clause, said)
        if ends := [*known, *(link.target for link in found if link.target != CARRIED)]:
            is_subject = is_new and max(ends) == known[0]
            context.last = (
                context.topic if is_subject else topic(clause[max(ends)], clause, context)
            )
        named = (point for at in known for point in topics[at].points)
        self._grahas |= dict.fromkeys(point for point in named if isinstance(point, Graha))
        context.recent = tuple(self._grahas) or context.recent

    def _remember_place(self, clause: Clause, said: list[Said]) -> None:
        """With no body in a clause, its subject is the Moon that it implies, or a place."""
        context = self._context
        implied = next((each.subject for each in said if each.body is NOTHING), None)
        if implied and not self._has_subject:
            context.topic = context.last = implied
            self._has_subject = True
        elif not implied and clause[0].kind in PLACES:
            is_house = clause[0].kind == "house" and not self._has_subject
            if is_house or not is_bare(clause, 0):
                context.topic = context.last = topic(clause[0], clause, context)
                self._has_subject = is_house and len(clause.phrases) == 1


def _is_a_chart(clause: Clause, at: int, context: Context) -> bool:
    """In "Venus is in Virgo there", the "there" is a chart and no second place."""
    is_varga = clause.has(*ATTRIBUTES) and points_at_varga(clause, context)
    is_beside = clause[at - 1].kind in PLACES and clause[at].text == "there"
    return is_varga or is_beside or (clause.has(*PLACES) and clause[at].text in role("here"))


def _is_aside(clause: Clause, body: int, found: list[Link], said: list[Said]) -> bool:
    """Whether a later clause only mentions a graha, leaving the subject as it was."""
    if any(link.agent == CARRIED for link in found):
        return True
    is_subject = any(each.body is clause[body] for each in said) or body == 0
    return not is_subject or (clause[body].text in _LABELS and not person(clause[body]))


def _owner_of_any(clause: Clause) -> str:
    owned = map(person, every(clause.phrases, "house", "scope", "lagna", "varga"))
    return next(filter(None, owned), "")
