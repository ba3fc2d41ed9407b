"""A line of trade that she names, read from the graha to which tradition gives such goods."""

from charts.jyotish.terms import Graha
from charts.language.spelling import fold
from charts.subjects import judgement
from charts.subjects.judgement.areas import total
from chat.question.rules import MAX_CHARACTERS
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.particulars import patterns_of

_STANDS_WELL = 0.4
_NO_REAL_GAP = 0.2


def named(case: Case) -> list[Graha]:
    """The grahas of the trades that she asks to have rated. A trade that she has is not one."""
    folded = fold(case.page.brief.question[:MAX_CHARACTERS])
    found = [Graha(key) for key, words in patterns_of("trade").items() if words.found_in(folded)]
    is_choice = len(found) > 1 and case.cues.fit("asks:which !asks:or_wait")
    is_asked = is_choice or ("asks:suits" in case.cues and not case.is_trouble)
    return found if case.matter.key == "business" and is_asked else []


def weigh(case: Case, grahas: list[Graha]) -> None:
    conditions = {graha: judgement.condition(case.page.sheet, graha).one for graha in grahas}
    first, *others = ranked = sorted(grahas, key=lambda graha: -total(conditions[graha]))[:2]
    score, goods = total(conditions[first]), [case.say(f"trade.{graha}") for graha in ranked]
    if others:
        key = "level" if score - total(conditions[others[0]]) < _NO_REAL_GAP else "clear"
        case.lead(f"choose.{key}", first=goods[0], second=goods[1])
    else:
        case.lead(
            f"choose.{'well' if score >= _STANDS_WELL else 'some' if score >= 0 else 'little'}",
            option=goods[0],
        )
    case.page.paragraph()
    for graha, each in zip(ranked, goods, strict=True):
        case.add("trade.belongs", goods=each, graha=graha)
        is_sound = total(conditions[graha]) >= 0
        for reason in [r for r in conditions[graha] if (r.weight > 0) == is_sound][:1]:
            case.add("graha.for" if is_sound else "graha.against", fact=case.teller.fact(reason))
    case.own_up()
