"""Whom a question is about: herself, someone whose birth we hold, or one whose birth we lack."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from charts.births.persons import Spoken
from charts.language.messages import read
from charts.person import Person, circle_of
from chat.question.company import Company, Whom, fitting
from chat.question.pairs import in_couple_order, pair_in
from chat.question.question import Question
from chat.question.signs import Gist, candidates
from chat.question.words import DATA

WEIGHTS = DATA / "signs.toml"
_OF_FACT = frozenset({"placement", "varga", "yoga", "sade_sati"})
# Differences of score, which are natural logarithms of odds.
_TOO_CLOSE = 0.15
_TO_ASK_FOR_A_BIRTH = 0.7
_WORTH_OFFERING = 1.8


def whom(text: str, asked: Question, company: Company) -> Whom:
    spoken = company.listen(text)
    if asked.needs_both:
        return pair_in(spoken, company, of_kin=asked.area in ("family", "children"))
    gist = gist_of(asked)
    if not text and company.focus:  # a birth alone, or something that she tapped
        return Whom(
            company.focus if company.just_given or gist.act == "fact" else company.focus[:1]
        )
    weights = _weights()
    scores = {
        each: sum(weights.get(sign, 0.0) for sign in sorted(signs))
        for each, signs in candidates(text, spoken, gist, company).items()
    }
    # A needless request for a birth leaves her with no answer, so it must win clearly.
    margin = _TO_ASK_FOR_A_BIRTH if company.people else 0
    if company.herself and any(each.kind in ("i", "object") for each in spoken.references):
        margin = _WORTH_OFFERING
    best = max(scores, key=lambda each: scores[each] - margin * bool(each.wanted))
    if len(best.people) == 2 and _is_one_of(best.people, spoken, company):
        best = max((Whom((each,)) for each in best.people), key=scores.__getitem__)
    if len(best.people) == 2:
        return in_couple_order(*best.people)
    if best.people == (company.herself,):
        return _with_offer(best, scores)
    if best.people and len(alike := _alike(best.people[0], spoken, scores, company)) > 1:
        return Whom(choices=tuple(alike))
    return best


def gist_of(asked: Question) -> Gist:
    is_of_fact = bool(asked.subjects) and asked.subjects <= _OF_FACT
    matter = next(iter(asked.queries[0].cues.values("matter")), "")
    return Gist.of("fact" if is_of_fact else asked.act, asked.area, matter)


def _with_offer(hers: Whom, scores: Mapping[Whom, float]) -> Whom:
    """In doubt her own chart answers, and we offer to add her relative's."""
    for each in sorted(scores, key=lambda each: -scores[each]):
        is_family = each.wanted and circle_of(each.wanted.relation) in ("child", "kin", "elder")
        if is_family and scores[hers] - scores[each] < _WORTH_OFFERING:
            return replace(hers, offered=each.wanted)
    return hers


def _is_one_of(two: tuple[Person, ...], spoken: Spoken, company: Company) -> bool:
    """ "My son" fits both her sons, and means one."""
    first, *others = spoken.references or (None,)
    if first is None or others or first.kind != "other" or first.is_plural:
        return False
    return set(two) <= set(fitting(first, company))


def _alike(
    person: Person, spoken: Spoken, scores: Mapping[Whom, float], company: Company
) -> list[Person]:
    """Those that her word for this person fits just as well: "my son", where she has two."""
    for each in spoken.references:
        found = fitting(each, company) if each.kind in ("other", "pronoun") else []
        if person not in found:
            continue
        if each.kind == "pronoun":
            least = scores[Whom((person,))] - _TOO_CLOSE
            return [p for p in found if p in company.focus and scores[Whom((p,))] > least]
        is_settled = [other for other in found if other in company.focus] == [person]
        is_vague = each.relation in ("groom", "bride", "someone") and not each.name
        return [person] if is_settled or is_vague or each.is_plural else found
    return [person]


@cache
def _weights() -> dict[str, float]:
    return read(WEIGHTS)
