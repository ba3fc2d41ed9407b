"""The front page, and the kundli and first reading that it leads to."""

import datetime as dt

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.visitors import public
from charts import visitor
from charts.jyotish.birth import Birth
from charts.person import Person
from charts.profiles.birth_form import BirthForm
from charts.profiles.forms import tidy_name
from charts.setting import latest_date
from charts.subjects import showing
from charts.subjects.parts import Facts
from charts.subjects.placements.show import headlines, points
from charts.subjects.sheet import Sheet
from charts.views.kundli import style_of
from charts.views.profiles import posted, require_form
from charts.views.setting import setting_of
from charts.wording import words
from chat.public.reading import reading
from chat.question.query import Query
from chat.question.question import Question

_EXAMPLE = Person(
    Birth(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, dt.timedelta(hours=5.5), "Mumbai")
)


@public("page")
@require_form
def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("chat:new")
    form = BirthForm(posted(request), today=latest_date(timezone.now()), name_required=False)
    if not form.is_valid():
        return render(request, "public/front.html", {"form": form, "example": _EXAMPLE})
    for note in form.notes:
        messages.info(request, note)
    person = Person(form.birth, name=tidy_name(form.cleaned_data["name"]))
    return visitor.BIRTH.write(redirect("public:kundli"), person)


@public("reading")
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    if (person := visitor.BIRTH.read(request)) is None:
        return redirect("front")
    setting = setting_of(request)
    sheet, names = Sheet(setting, person), words(setting.clock)
    context = {
        "person": person,
        "style": style_of(request),
        "reading": reading(Question((Query("overview"),)), setting, person),
        "headlines": Facts(headlines(sheet, names), "headlines"),
        "key": [(names.short(point), names.term(point)) for point in points(sheet)],
        "card": showing.card(showing.of_a_chart()["placements"], sheet, names),
    }
    return render(request, "public/kundli.html", context)


@login_not_required
@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    return visitor.BIRTH.erase(redirect("front"))
