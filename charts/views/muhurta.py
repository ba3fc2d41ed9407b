"""Finding days for an occasion, or judging those proposed. The search is in the address."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from charts.almanac.forms import MuhurtaForm
from charts.jyotish.almanac.muhurta import Undertaking, Verdict, ranked
from charts.language.wording import Wording, capitalised
from charts.models import Profile
from charts.subjects import muhurta
from charts.subjects.muhurta import telling
from charts.subjects.sheet import Sheet
from charts.views import lookup
from charts.views.setting import placed, setting_of
from charts.wording import words

_SLOTS = ("person", "second")
_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Row:
    date: str
    grade: str
    graded: str
    hours: str
    reasons: list[str]


@require_safe
def show(request: UserRequest) -> HttpResponse:
    if (slot := request.GET.get("choose")) in _SLOTS and slot not in request.GET:
        return render(request, "almanac/pick.html", lookup.picker(request, str(slot)))
    own = setting_of(request)
    sheet, people = Sheet(placed(own)), people_of(request)
    form = MuhurtaForm(request.GET if "occasion" in request.GET else None, sheet.setting.today)
    context: dict[str, Any] = {"form": form, "home": own.place, "place": sheet.setting.place}
    context |= people
    if form.is_valid():
        context |= results(sheet, form, list(dict.fromkeys(filter(None, people.values()))))
    return render(request, "almanac/muhurta.html", context)


def people_of(request: UserRequest) -> dict[str, Profile | None]:
    """Her own chart stands first, until she takes it away."""
    found = {slot: lookup.chosen(request, slot) for slot in _SLOTS}
    return found if "person" in request.GET else found | {"person": lookup.usual(request)}


def results(sheet: Sheet, form: MuhurtaForm, people: list[Profile]) -> dict[str, Any]:
    given, names = form.cleaned_data, words(sheet.setting.clock)
    natives = tuple(muhurta.native(each.person, each.name) for each in people)
    towards = given["towards"] if given["occasion"] == "travel" else None
    what = Undertaking(given["occasion"], natives, towards)
    judged = ranked([muhurta.judged(sheet, what, date).one for date in form.proposed])
    found = [
        _row(names, it) for it in muhurta.found(sheet, what, given["first"], given["last"]).one
    ]
    return {
        "occasion": names.say(f"muhurta.occasion.{what.occasion}"),
        "span": names.between(names.date(given["first"]), names.date(given["last"])),
        "judged": [_row(names, each) for each in judged],
        "count": len(found),
        "best": found[:_SHOWN],
        "rest": found[_SHOWN:],
        "closed": []
        if found
        else telling.closures(sheet, names, what, given["first"], given["last"]),
        "untimed": [each.name for each in natives if not (each.star and each.sign)],
    }


def _row(names: Wording, verdict: Verdict) -> Row:
    grade = telling.grade(verdict)
    return Row(
        f"{names.weekday(verdict.date)}, {names.date(verdict.date)}",
        grade,
        names.say(f"muhurta.grade.{grade}"),
        telling.hours(names, verdict),
        [capitalised(telling.reason(names, each)) for each in verdict.reasons],
    )
