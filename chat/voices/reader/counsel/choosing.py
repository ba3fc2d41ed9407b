"""Her named options, weighed against the chart."""

from collections.abc import Mapping, Sequence
from itertools import islice

from charts.subjects import judgement
from charts.subjects.judgement.areas import Reason
from charts.subjects.judgement.options import Leaning
from chat.voices.reader.counsel.case import Case, bold

# What a lone option is plainly being set against.
_AGAINST = {"abroad": "homeland", "love_match": "arranged", "business": "job"}
_AGAINST |= {"homeland": "abroad", "arranged": "love_match"}
_WELL_SUPPORTED, _SOME_SUPPORT = 1.3, 0.55
_LINES_OFFERED = 3


def named(case: Case) -> tuple[str, ...]:
    options = case.cues.values("option")
    if case.cues.fit("option:studying option:job asks:or_job"):
        return "studying", "job"  # the degree's subject is no third choice
    if len(options) > 2 and "job" in options:  # a word that comes into any story about work
        options = tuple(each for each in options if each != "job")
    if "job" in options and not {"business", "studying", "government"} & set(options):
        options = tuple(each for each in options if each != "job")
    if len(options) == 1 and (case.cues.any("asks:either") or options[0] == "love_match"):
        options += (_AGAINST[options[0]],) if options[0] in _AGAINST else ()
    return options[:3]


def weigh(case: Case, options: tuple[str, ...], names: Mapping[str, str] | None = None) -> str:
    """Lead with the one that the chart favours, and return it. `names` are her words for them."""
    first, second, *_ = leanings = judgement.leanings(case.page.sheet, options).one
    has_grounds = any(reason.weight > 0 for reason in first.reasons)
    key = "choose.clear" if has_grounds and not first.is_level_with(second) else "choose.level"
    one, other = (
        case.say("choose.hers", name=names[each.option], option=_name(case, each))
        if names
        else _name(case, each)
        for each in (first, second)
    )
    case.lead(key, first=one, second=other)
    case.page.add(f"option.{first.option}.suits")
    case.page.paragraph()
    for leaning in leanings:
        _grounds(case, leaning, 2 if leaning is first else 1)
    case.own_up()
    return first.option


def rate(case: Case, option: str, name: str = "") -> None:
    """Whether one line of work or study suits her."""
    (leaning,) = judgement.leanings(case.page.sheet, (option,)).one
    rank = (leaning.score >= _WELL_SUPPORTED) + (leaning.score >= _SOME_SUPPORT)
    case.lead(f"choose.{('little', 'some', 'well')[rank]}", option=name or _name(case, leaning))
    if not name:
        case.page.add(f"option.{option}.suits")
    case.page.paragraph()
    _grounds(case, leaning, 2, name)
    if rank < 2 and case.matter.lines and not name:
        others = tuple(each for each in case.matter.lines.split() if each != option)
        best = judgement.leanings(case.page.sheet, others).one[:2]
        case.add("choose.stronger", options=[_name(case, each) for each in best])
    case.own_up()


def rank(case: Case, lines: str) -> None:
    """The lines that suit her best, where she has named none."""
    best = judgement.leanings(case.page.sheet, tuple(lines.split())).one[:_LINES_OFFERED]
    names = [_name(case, each) for each in best]
    case.lead("choose.lines", first=names[0], others=names[1:])
    case.page.add(f"option.{best[0].option}.suits")
    if not case.is_plain:
        facts = [
            (name, _facts(case, each.reasons, 1)) for name, each in zip(names, best, strict=True)
        ]
        case.page.bullets(bold(name, case.sentence(fact[0])) for name, fact in facts if fact)
    case.own_up()


def _name(case: Case, leaning: Leaning) -> str:
    return case.page.say(f"option.{leaning.option}.name")


def _grounds(case: Case, leaning: Leaning, most: int, name: str = "") -> None:
    if case.is_plain:
        return
    facts, option = _facts(case, leaning.reasons, most), name or _name(case, leaning)
    if facts:
        case.add("choose.for", option=option, facts="; ".join(facts))
    else:
        case.add("choose.nothing_for", option=option)


def _facts(case: Case, reasons: Sequence[Reason], most: int) -> list[str]:
    """No fact is given for two options, if there is another to give."""
    # One graha may be the lord of two houses, and its place is still one fact.
    helping = {(r.kind, r.graha): r for r in reversed(reasons) if r.weight > 0}
    facts = [case.teller.fact(reason) for reason in reasons if reason in helping.values()]
    unsaid = (fact for fact in facts if case.page.is_first(fact))
    return list(islice(unsaid, most)) or facts[:1]
