"""Two things set side by side: her own named options, two matters, two months, or two people."""

import re
from itertools import pairwise

from charts.language.spelling import INDIC, fold
from charts.language.words import listed, word_lists
from charts.subjects import judgement
from charts.subjects.judgement.areas import Lean, Season
from charts.subjects.judgement.seasons import month_after
from chat.question.cues import Cues
from chat.question.query import Query
from chat.question.rules import MAX_CHARACTERS
from chat.voices.reader.counsel import choosing, limits, spans, trades
from chat.voices.reader.counsel.case import LONG_WINDOW, Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in
from chat.voices.reader.counsel.particulars import patterns_of
from chat.voices.reader.page import Page

_CLAUSE = re.compile(r"[^.,;:?!।\n]+")
_WORD = re.compile(rf"(?:[^\W_]|[{INDIC}])+")
_MOST_WORDS, _MOST_LETTERS = 3, 32
_MONTHS_WEIGHED = 6
_DAYS_WORTH_SHARING = 45
_NO_REAL_GAP = 0.15
# Each pair of tempers that her words may show, with the options that stand for it.
_TEMPERS = (("steady", "bold"), ("homeland", "abroad"))
_OF_PLACES = ("abroad", "moving", "travel")
_OF_WORK = ("career", "job", "change", "field", "business", "promotion", "course", "government")
_BEFORE_A_NAME = ("from", "at")
_KINDS = ("reading", "timing", "decide", "outlook", "today")


def apply(page: Page, query: Query) -> bool:
    """Write the reply and return True, if it is a comparison that she asks for."""
    if query.kind not in _KINDS or page.known is None:
        return False
    case = Case(page, query.cues)
    if case.matter.limit or limits.needs_care(case):
        return False
    if page.brief.partner:
        return _of_people(case, query.kind)
    return (
        _of_matters(case)
        or _of_months(case)
        or _of_trades(case, query.kind)
        or _of_names(case, query.kind)
    )


def is_asked(case: Case) -> bool:
    """Whether she sets two months side by side, or two options whose tempers differ."""
    if len(spans.each_named(case.page.brief.question, case.today)) == 2:
        return case.cues.any("asks:either", "asks:better")
    sides = [] if "asks:or_wait" in case.cues else _sides(case)
    return any(len({_temper(words, pair) for _, words in sides}) == 2 for pair in _TEMPERS)


def _of_people(case: Case, kind: str) -> bool:
    page = case.page
    if not matters_in(case.cues) or not (kind == "timing" or "asks:first" in case.cues):
        return False
    found: list[tuple[Season, str]] = []
    for person in page.brief.concerned:
        with page.about(person):
            each = Case(page, case.cues)
            best = each.best_from(each.earliest)
            found.append((best, each.say("when.window", start=best.start, end=best.end)))
    found.sort(key=lambda each: each[0].start)
    if "asks:first" in case.cues:
        case.lead("compare.sooner_one", told=found[0][1])
        page.write(found[1][1])
        case.add("compare.no_queue")
        return True
    scores = {}
    for step in range(0, case.matter.months, 3):
        span = spans.ahead(month_after(case.today, step + 1), _MONTHS_WEIGHED)
        sheets = (page.sheet_of(person) for person in page.brief.concerned)
        seasons = (judgement.season(each, case.area, span.start, span.end).one for each in sheets)
        scores[span] = min(each.score for each in seasons) - step / 100  # sooner is of more use
    shared = spans.Span(max(each.start for each, _ in found), min(each.end for each, _ in found))
    both = shared if shared.days > _DAYS_WORTH_SHARING else max(scores, key=scores.__getitem__)
    case.lead("compare.for_both", start=both.start, end=both.end)
    if both.end - both.start > LONG_WINDOW:
        inside = [span for span in scores if both.start <= span.start and span.end <= both.end]
        if peak := max(inside, key=scores.__getitem__, default=None):
            case.add("when.peak", start=peak.start, end=peak.end)
    page.paragraph()
    for _, told in found:
        page.write(told)
    case.hands()
    return True


def _of_matters(case: Case) -> bool:
    """As in "a job first, or marriage?"."""
    page, folded = case.page, fold(case.page.brief.question)
    named = [key for key, words in patterns_of("event").items() if words.found_in(folded)]
    if len(named) != 2 or not case.cues.fit("asks:first asks:either"):
        return False
    cases = [Case(page, Cues(), MATTERS[key]) for key in named]
    (sooner, first), (later, second) = sorted(
        ((each, each.best_from(each.earliest)) for each in cases), key=lambda pair: pair[1].start
    )
    key = "together" if first.start == second.start else "first"
    sooner.lead(f"compare.{key}", other=later.line("thing"))
    for each, window in ((sooner, first), (later, second)):
        page.paragraph()
        each.add("when.window", start=window.start, end=window.end)
        each.give(each.pick(each.reasons(window), helps=True))
    sooner.record(first, first.lean)
    return True


def _of_months(case: Case) -> bool:
    named = spans.each_named(case.page.brief.question, case.today)
    if len(named) != 2 or not case.cues.any("asks:either", "asks:better"):
        return False
    if not matters_in(case.cues):
        return False
    best, other = sorted(named, key=lambda span: -case.season(span).score)
    gap = case.season(best).score - case.season(other).score
    key = "compare.alike" if gap < _NO_REAL_GAP else "compare.better"
    case.lead(key, first=case.named(best), second=case.named(other))
    lean = case.season(best).lean
    case.add(f"outlook.{lean}", span=case.named(best))
    case.explain(best, lean)
    case.page.paragraph()
    case.hands()
    case.record(best, lean)
    return True


def _of_names(case: Case, kind: str) -> bool:
    """Options for which we have no list, by what her words show of their temper."""
    page, matter = case.page, case.matter.key
    if kind not in ("decide", "reading") or case.cues.any("asks:or_wait", "asks:why", "graha"):
        return False
    listed_options = case.cues.values("option")
    if len(choosing.named(case)) > 1 and (
        len(listed_options) > 1 or "abroad" not in listed_options
    ):
        return False
    sides = _sides(case)
    if not sides or case.line("undecidable") or matter in ("nature", "mind", "faith"):
        return False
    names = [name for name, _ in sides]
    for pair in _TEMPERS if matter not in _OF_PLACES else _TEMPERS[::-1]:
        shown = [_temper(words, pair) for _, words in sides]
        if shown[0] != shown[1]:
            first = shown[0] or pair[1 - pair.index(shown[1])]
            second = pair[1 - pair.index(first)]
            choosing.weigh(case, (first, second), {first: names[0], second: names[1]})
            break
    else:
        if case.in_situation("go"):
            return False  # "with a partner or alone?" is whether to take her situation's step
        case.lead("compare.by_name", first=names[0], second=names[1])
        if (matter if matters_in(case.cues) else page.brief.thread.get("matter")) in _OF_WORK:
            leaning, _ = judgement.leanings(page.sheet, _TEMPERS[0]).one
            case.add(f"compare.go_{leaning.option}")
    _close(case)
    return True


def _of_trades(case: Case, kind: str) -> bool:
    if kind not in ("decide", "reading") or not (grahas := trades.named(case)):
        return False
    trades.weigh(case, grahas)
    _close(case)
    return True


def _close(case: Case) -> None:
    case.page.paragraph()
    if case.earliest <= case.today and matters_in(case.cues):
        span = case.span or spans.ahead(case.today, _MONTHS_WEIGHED)
        lean = case.season(span).lean
        case.add("decide.timing", told=case.say(f"outlook.{lean}", span=case.named(span)))
        if lean is not Lean.SUPPORTIVE:
            case.turn()
        case.record(span, lean)
    case.hands("test")
    case.goes_on("decide")


def _sides(case: Case) -> list[tuple[str, str]]:
    return sides_of(case.page.brief.question) or _by_temper(case)


def _by_temper(case: Case) -> list[tuple[str, str]]:
    """As in "one offer is from a startup and one from a bank. Which suits me?"."""
    if "asks:which" not in case.cues or case.matter.key not in _OF_WORK:
        return []
    words = _WORD.findall(case.page.brief.question[:MAX_CHARACTERS])
    found = [next((w for w in words if _temper(w, _TEMPERS[0]) == t), "") for t in _TEMPERS[0]]
    if not all(found):
        # Or else by their capitals: "an offer from Deloitte and one from Flipkart".
        found = [b for a, b in pairwise(words) if a in _BEFORE_A_NAME and b[0].isupper()]
    is_a_pair = len(set(found)) == len(found) == 2 and max(map(len, found)) <= _MOST_LETTERS
    return [(word, word) for word in found] if is_a_pair else []


def sides_of(text: str) -> list[tuple[str, str]]:
    """For "A or B", each side's short name and all its words. Names are letters and digits only."""
    table = word_lists("counsel")["sides"]
    ors, small, acts = (set(map(fold, listed(table[key]))) for key in ("or", "small", "acts"))
    for clause in reversed(_CLAUSE.findall(text[:MAX_CHARACTERS])):
        words = _WORD.findall(clause)
        folded = [fold(word) for word in words]
        joints = [at for at, word in enumerate(folded) if word in ors]
        if not joints and "between" in folded:
            joints = [at for at, word in enumerate(folded) if word == "and"]
        if len(joints) != 1:
            continue
        before, after = words[: joints[0]], words[joints[0] + 1 :]
        names = [" ".join(_run(before[::-1], small)[::-1]), " ".join(_run(after, small))]
        if acts.intersection(fold(" ".join(names)).split()):
            return []
        if all(0 < len(name) <= _MOST_LETTERS for name in names) and names[0] != names[1]:
            return list(zip(names, (" ".join(before), " ".join(after)), strict=True))
    return []


def _run(words: list[str], small: set[str]) -> list[str]:
    """The first few words together that name something. Too many are a clause, and no name."""
    found: list[str] = []
    for word in words:
        if fold(word) not in small:
            found.append(word)
        elif found:
            break
    return found if len(found) <= _MOST_WORDS else []


def _temper(words: str, pair: tuple[str, str]) -> str:
    return next((each for each in pair if patterns_of("temper")[each].found_in(fold(words))), "")
