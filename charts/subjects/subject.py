"""A subject: values that any sheet can be asked for, each with one clause in each language."""

import datetime as dt
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from charts.jyotish.birth import Birth
from charts.language.wording import Wording
from charts.subjects.sheet import Given, Sheet, Value

P = ParamSpec("P")
T = TypeVar("T")
# One of a few values; a degree, date or score that may lie in a range; a list with a clause each;
# or such a list of spans that follow one another, of which one is running.
Shape = Literal["one", "range", "list", "periods"]
Arguments = Iterable[Any] | Callable[[Sheet], Iterable[Any]]


def plain_variant(value: Any, sheet: Sheet) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, ()) else value if isinstance(value, str) else ""


def tense(span: Any, sheet: Sheet) -> str:
    """The variant for anything with a start and an end."""
    now = sheet.setting.now
    return "past" if span.end <= now else "future" if span.start > now else ""


@dataclass(frozen=True, eq=False)
class Field(Generic[P, T]):
    """One kind of value. Call it with a sheet and its arguments: `sign(sheet, Graha.MOON)`."""

    key: str  # "placements.sign", under which its words are found
    compute: Callable[Concatenate[Given, P], T]
    over: tuple[Arguments, ...] = ()  # for each argument, those that a whole sheet lists
    shape: Shape = "one"
    kind: str = ""  # how the value is named, as in Wording: "nth", "star", "time"
    variant: Callable[[Any, Sheet], str] = plain_variant  # which wording of its clause fits
    steady: bool = False  # no value comes and goes within hours, so none is searched for
    shares: str = ""  # the key of words that it has in common with other fields
    under: str = ""  # the key of a subject or field whose name states this value too
    detail: bool = False  # told only when asked for, and not with the rest of its subject
    # Further values for its clause. One named "variant" chooses the wording.
    context: Callable[["Entry"], Mapping[str, Any]] = lambda entry: {}

    @property
    def is_list(self) -> bool:
        return self.shape in ("list", "periods")

    def __call__(self, sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> Value[T]:
        key = (self, args, *kwargs.items())
        if key not in sheet.computed:
            sheet.computed[key] = sheet.resolve(
                lambda given: self.compute(given, *args, **kwargs),
                countless=self.shape != "one",
                steady=self.steady,
            )
        return sheet.computed[key]

    def entry(self, sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> "Entry":
        return Entry(self, args, self(sheet, *args, **kwargs), sheet)

    def entries(self: "Field[..., Any]", sheet: Sheet) -> Iterator["Entry"]:
        return (self.entry(sheet, *args) for args in self.arguments(sheet))

    def arguments(self, sheet: Sheet) -> Iterator[tuple[Any, ...]]:
        return product(*(each(sheet) if callable(each) else each for each in self.over))


@dataclass(frozen=True, slots=True)
class Entry:
    """One value of a sheet, ready to be worded."""

    field: Field[..., Any]
    args: tuple[Any, ...]
    value: Value[Any]
    sheet: Sheet

    @property
    def key(self) -> str:
        return ".".join([self.field.key, *map(str, self.args)])

    def words(self, wording: Wording, *names: str, **values: object) -> str:
        """The first of these messages that exists, this entry's own before its field's."""
        steps = list(accumulate(map(str, self.args), "{}.{}".format, initial=self.field.key))
        owners = (*reversed(steps), self.field.shares)
        keys = (f"{owner}.{name}" for name in names for owner in owners)
        key = next((key for key in keys if key in wording.messages), None)
        arguments = dict(zip(_parameters(self.field), self.args, strict=False))
        return wording.say(key, **arguments, **values) if key else ""

    def clauses(self, wording: Wording) -> list[str]:
        """In lower case, with no stop. None where the birth time leaves nothing to say."""
        value, kind = self.value, self.field.kind
        if self.field.is_list:
            return [self.clause(wording, item) for item in value.sure()]
        if not value.is_open:
            return [self.clause(wording, option) for option in value.options]
        if self.field.shape == "range":
            first, last = (wording.format_field(end, kind) for end in value.ends)
            clause = self.words(wording, "range", first=first, last=last)
        elif self._can_list_options(wording):
            either = wording.format_field(value.options, f"{kind} or")
            clause = self._with_label(wording, "clause", value=either)
        else:
            return []
        hedge = "grammar.by_the_time" if self.sheet.people else "told.by_the_pada"
        return [wording.say(hedge, clause=clause)]

    def clause(self, wording: Wording, value: Any) -> str:
        """For one option, or one item of a list."""
        context = dict(self.field.context(self))
        variant = context.pop("variant", None) or self.field.variant(value, self.sheet)
        named = wording.format_field(value, self.field.kind) if value not in (None, ()) else ""
        return self._with_label(wording, variant, "clause", value=named, it=value, **context)

    def _with_label(self, wording: Wording, *names: str, **values: object) -> str:
        return self.words(wording, *names, label=self.words(wording, "label"), **values)

    def _can_list_options(self, wording: Wording) -> bool:
        """Whether they all fit the plain clause, joined with "or"."""
        variants = (self.field.variant(option, self.sheet) for option in self.value.options)
        is_plain = not any(f"{self.field.key}.{each}" in wording.messages for each in variants)
        return is_plain and all(isinstance(option, str | int) for option in self.value.options)


@dataclass(frozen=True, slots=True)
class Years:
    """For a subject whose years are its own, each named by a calendar year."""

    running: Callable[[Sheet], int]
    day_in: Callable[[Birth, int], dt.date]


@dataclass(eq=False)
class Subject:
    key: str  # the name of its folder
    order: int  # its place on a page
    people: int = 1  # none for the sky and the almanac, which may still be counted from a chart
    tab: str = ""  # of the chart page, if not the first; its title is `tabs.KEY` or a subject's
    is_daily: bool = False  # its tab lets her choose a day
    is_local: bool = False  # its tab lets her say where she is
    aliases: tuple[str, ...] = ()  # further names by which a command can ask for it
    years: Years | None = None
    fields: list[Field[..., Any]] = field(default_factory=list)

    def value(
        self, *over: Arguments, **how: Any
    ) -> Callable[[Callable[Concatenate[Given, P], T]], Field[P, T]]:
        """Declare a value that every surface states. `how` is as in Field."""

        def declared(compute: Callable[Concatenate[Given, P], T]) -> Field[P, T]:
            self.fields.append(
                made := Field(f"{self.key}.{compute.__name__}", compute, over, **how)
            )
            return made

        return declared

    def in_year(self, sheet: Sheet, year: int) -> Sheet:
        """The sheet as it is read for a year that was named. Unchanged, if it has no years."""
        if self.years is None or not sheet.people:
            return sheet
        return Sheet(
            sheet.setting.on(self.years.day_in(sheet.people[0].birth, year)), *sheet.people
        )

    def entries(self, sheet: Sheet) -> Iterator[Entry]:
        return (entry for each in self.fields for entry in each.entries(sheet))

    def clauses(self, sheet: Sheet, wording: Wording) -> list[str]:
        return [clause for entry in self.entries(sheet) for clause in entry.clauses(wording)]


def working(compute: Callable[Concatenate[Given, P], T]) -> Field[P, T]:
    """Declare what lies behind a subject's values, for its own prose and drawings: no clause."""
    return Field(compute.__name__, compute, shape="list")


@cache
def subjects() -> Mapping[str, Subject]:
    folders = (each for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if each.ispkg)
    found = [importlib.import_module(f"{__package__}.{each.name}").SUBJECT for each in folders]
    return {subject.key: subject for subject in sorted(found, key=lambda each: each.order)}


def computed_on(sheet: Sheet) -> list[Subject]:
    """The subjects of which this sheet has worked out some value so far."""
    modules = {key[0].compute.__module__ for key, value in sheet.computed.items() if value.options}
    return [each for key, each in subjects().items() if f"{__package__}.{key}" in modules]


def field_at(key: str) -> tuple[Field[..., Any], list[str]]:
    """The field that an entry's key, or its own, belongs to, and the arguments that it spells."""
    subject, name, *args = key.split(".")
    return next(
        each for each in subjects()[subject].fields if each.key == f"{subject}.{name}"
    ), args


def fields_under(key: str) -> list[Field[..., Any]]:
    """Those with no name of their own, which the name of this subject or field states."""
    return [each for each in subjects()[key.partition(".")[0]].fields if each.under == key]


def entries_at(key: str, sheet: Sheet) -> list[Entry]:
    """The entry with this key, or all those of the field or subject that has it."""
    if "." not in key:
        return list(subjects()[key].entries(sheet))
    found, spelled = field_at(key)
    meant = (a for a in found.arguments(sheet) if list(map(str, a[: len(spelled)])) == spelled)
    return [found.entry(sheet, *args) for args in meant]


@cache
def _parameters(of: Field[..., Any]) -> list[str]:
    return list(inspect.signature(of.compute).parameters)[1:]
