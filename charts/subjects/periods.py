"""What systems of dashas share: a list of spans, each under a graha, a sign or a name."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from charts.jyotish.search import Span
from charts.language.wording import Wording
from charts.subjects.parts import Json, Life, Stretches
from charts.subjects.sheet import Given, Sheet
from charts.subjects.subject import tense

T = TypeVar("T")
Divide = Callable[[Span[T]], Sequence[Span[T]]]


def _variant(period: Span[Any], sheet: Sheet) -> str:
    """A start before the birth is never told."""
    if period.start < sheet.people[0].kundli.charts[0].instant:
        return "from_birth_past" if tense(period, sheet) else "from_birth"
    return tense(period, sheet)


# How a field of periods is declared. Its clauses name it by its `label`.
PERIODS: dict[str, Any] = {"shape": "periods", "variant": _variant, "shares": "periods"}


def running_parts(
    given: Given, periods: Iterable[Span[T]], divide: Divide[T]
) -> tuple[Span[T], ...]:
    running = (period for period in periods if period.holds_at(given.setting.at))
    return tuple(
        part for each in running for part in divide(each) if part.end > given.chart.instant
    )


def listed(
    sheet: Sheet,
    words: Wording,
    periods: Iterable[Span[T]],
    name: Callable[[T], str],
    divide: Divide[T] = lambda period: (),
) -> Stretches:
    """Each opens to its sub-periods."""
    life = Life(sheet, words)

    def stretch(period: Span[T]) -> Any:
        parts = (life.stretch(name(p.value), p) for p in divide(period) if p.end > life.born)
        return life.stretch(name(period.value), period, parts)

    return Stretches(list(map(stretch, periods)))


def dated(period: Span[Any]) -> Json:
    """In UTC."""
    return {"start": str(period.start.date()), "end": str(period.end.date())}
