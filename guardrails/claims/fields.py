"""What the gate needs to know of a value that a subject has named, taken from its declaration."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, get_args, get_origin

from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign
from charts.language.messages import messages
from charts.subjects.subject import Field, field_at, fields_under, subjects

# The kind of phrase in which a value is stated, by its field's kind or else by its type.
_BY_KIND = {"star": "nakshatra", "nth": "house", "counted": "house", "time": "clock"}
_BY_KIND |= {"degrees": "degree", "tithi": "", "karana": "", "nitya_yoga": "", "vara": ""}
_BY_KIND |= {"lunar_month": "", "level": "", "varga": ""}
_BY_TYPE = {Graha: "graha", Sign: "sign", int: "number", float: "number", dt.time: "clock"}
_BY_TYPE |= {dt.date: "date", dt.datetime: "date"}
# One graha is spoken of as a house's lord is, and one sign or longitude as the lagna is.
_AS_POINT = {Graha: "lord_of", Sign: "lagna", Position: "lagna"}
_EVENTS = ("festivals.", "muhurta.")
_LASTING_DAYS = ("hours.panchak", "balas.chandrashtama")


@dataclass(frozen=True, slots=True)
class Described:
    field: Field[..., Any]
    args: tuple[Any, ...]  # those that its name settles
    people: int
    takes: tuple[str, ...]  # "graha", "house" or "either", for each that words beside it may give
    stated_as: tuple[str, ...]
    acts_as: str  # the kind of phrase that its name is

    @property
    def is_of_almanac(self) -> bool:
        return self.field.key.startswith(("hours.", "eras.", "balas.", *_EVENTS))

    @property
    def is_dated(self) -> bool:
        """Whether a date beside it is its value, and not the day that it is a value of."""
        return self.field.key in _LASTING_DAYS or self.field.key.startswith(_EVENTS)

    @property
    def returns(self) -> Any:
        return signature(self.field.compute, eval_str=True).return_annotation

    @property
    def item(self) -> str:
        """The kind of phrase that names one of its periods."""
        return next((_BY_TYPE[each] for each in _types(self.returns) if each in _BY_TYPE), "")


@cache
def describe(key: str) -> Described:
    field, spelled = field_at(key)
    declared = signature(field.compute, eval_str=True)
    parameters, returned = list(declared.parameters.values())[1:], declared.return_annotation
    listed = (each for each in field.over if not callable(each))
    args = tuple(a for s, each in zip(spelled, listed, strict=False) for a in each if str(a) == s)
    takes = tuple(
        "house" if each.name == "house" else "either" if int in _types(each.annotation) else "graha"
        for each in parameters[len(spelled) :]
        if each.name == "house" or Graha in _types(each.annotation)
    )
    people = subjects()[key.partition(".")[0]].people
    is_one = len(args) == len(parameters) and people < 2
    acts_as = _AS_POINT.get(returned, "value") if is_one else "value"
    return Described(field, args, people, takes, _stated_as(field, returned), acts_as)


def stated_by(key: str) -> list[str]:
    """The keys of all the values that this one's name can state."""
    field = describe(key).field
    name = field.under or key
    return list(dict.fromkeys([key, *(each.key for each in fields_under(name))]))


def _stated_as(field: Field[..., Any], returned: Any) -> tuple[str, ...]:
    types = list(_types(returned))
    if any("start" in getattr(each, "__annotations__", ()) for each in types):
        return ("clock",) if field.kind == "time" else ("clock", "date")
    if any(hasattr(each, "told_by") for each in types):
        return ("clock", "date")
    if f"names.{field.kind}" in messages("en"):
        return ("listed",)
    if returned is Position:
        return ("sign", "degree")
    if field.kind in _BY_KIND:
        return (_BY_KIND[field.kind],)
    return tuple(_BY_TYPE[each] for each in types if each in _BY_TYPE)


def _types(hint: Any) -> Iterator[Any]:
    """Those of a hint such as `tuple[Graha, ...] | None`."""
    yield get_origin(hint) or hint
    for inner in get_args(hint):
        yield from _types(inner)
