"""A match of two births that are typed in, and kept nowhere."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from astroagent.accounts.visitors import public
from charts.models import Profile
from charts.profiles.birth_form import BirthForm
from charts.profiles.forms import tidy_name
from charts.setting import latest_date
from charts.views import match
from charts.views.kundli import style_of
from charts.views.profiles import posted, require_form
from charts.views.setting import setting_of


@public("reading")
@require_form
def show(request: HttpRequest) -> HttpResponse:
    setting = setting_of(request)
    today = latest_date(setting.now)
    forms = {
        role: BirthForm(posted(request), today=today, name_required=False, prefix=prefix)
        for prefix, role in (("bride", _("Bride")), ("groom", _("Groom")))
    }
    # Both are cleaned first, so that each can show its question.
    valid = [form.is_valid() for form in forms.values()]
    if not all(valid):
        return render(request, "public/match_form.html", {"forms": forms})
    bride, groom = (_side(role, form) for role, form in forms.items())
    notes = [note for form in forms.values() for note in form.notes]
    context = {"read_only": True, "style": style_of(request), "notes": notes}
    return render(request, "public/match.html", context | match.report(setting, bride, groom))


def _side(role: str, form: BirthForm) -> match.Side:
    never_saved = Profile(name=tidy_name(form.cleaned_data["name"]) or role)
    never_saved.birth = form.birth
    return match.Side.saved(never_saved)
