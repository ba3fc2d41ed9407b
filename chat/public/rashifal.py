"""The outlook for each Moon sign, at an address that says what it holds."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from astroagent.accounts.visitors import public
from charts.jyotish.terms import Sign
from charts.views.setting import setting_of
from charts.wording import words
from chat.public.reading import reading
from chat.question.question import Question
from chat.question.rules import understand

SIGNS = {sign.name.lower(): sign for sign in Sign}
# Each span's label and heading.
SPANS = {
    "today": (_("Today"), _("%(sign)s rashifal today")),
    "week": (_("This week"), _("%(sign)s rashifal this week")),
    "month": (_("This month"), _("%(sign)s rashifal this month")),
    "year": (_("This year"), _("%(sign)s rashifal this year")),
}


@public("page")
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "public/rashifal.html", {"signs": _signs(), "span": "today"})


@public("reading")
@require_safe
def show(request: HttpRequest, sign: str, span: str) -> HttpResponse:
    if sign not in SIGNS or span not in SPANS:
        raise Http404
    setting, names = setting_of(request), words()
    heading = SPANS[span][1] % {"sign": names.sign(SIGNS[sign])}
    context = {
        "sign": sign,
        "span": span,
        "signs": _signs(),
        "spans": [(key, label) for key, (label, _heading) in SPANS.items()],
        "heading": heading,
        "date": names.date(setting.today),
        "reading": reading(question(sign, span), setting),
    }
    return render(request, "public/rashifal.html", context)


def question(sign: str, span: str) -> Question:
    when = span if span == "today" else f"this {span}"
    return understand(f"{sign} rashifal {when}")


def _signs() -> list[tuple[str, str]]:
    return [(key, words().sign(sign)) for key, sign in SIGNS.items()]
