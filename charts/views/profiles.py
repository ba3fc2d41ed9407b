"""The list of profiles, and adding, changing and deleting one."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.models import User
from charts.births.draft import Draft
from charts.jyotish.options import DEFAULTS
from charts.models import Profile
from charts.profiles.birth_form import BirthForm
from charts.profiles.forms import DetailsForm, NotesForm, RenameForm, tidy_name
from charts.setting import latest_date
from charts.views import lookup

PAGE_SIZE = 25

require_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@require_safe
def index(request: UserRequest) -> HttpResponse:
    return render(request, "charts/profiles.html", lookup.searched(request, PAGE_SIZE))


@require_form
def new(request: UserRequest) -> HttpResponse:
    return _fill_in(request, Profile(owner=request.user, is_self="own" in request.GET), Draft())


@require_form
def edit(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    return _fill_in(request, profile, Draft.from_birth(profile.birth, profile.name))


@require_form
def rename(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    context = {"name": profile.name, "profile": profile}
    form = RenameForm(posted(request), instance=profile)
    if form.is_valid():
        profile.save(update_fields=["name", "updated_at"])
        return redirect(profile)
    return render(request, "charts/rename.html", context | {"form": form})


@require_form
def notes(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    form = NotesForm(posted(request), instance=profile)
    if form.is_valid():
        messages.success(request, _("Your notes are saved."))
        profile.save(update_fields=["notes", "updated_at"])
        return redirect(profile)
    return render(request, "charts/notes.html", {"profile": profile, "form": form})


@require_form
def delete(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    if request.method != "POST":
        return render(request, "charts/delete.html", {"profile": profile})
    profile.delete()
    messages.success(request, _("The profile of %(name)s is deleted.") % {"name": profile.name})
    return redirect("charts:profiles")


def _fill_in(request: UserRequest, profile: Profile, draft: Draft) -> HttpResponse:
    form = BirthForm(posted(request), today=latest_date(timezone.now()), draft=draft)
    details = DetailsForm(posted(request), instance=profile)
    if all([form.is_valid(), details.is_valid()]):
        profile.name = details.merge("name", tidy_name(form.cleaned_data["name"]))
        profile.birth = details.merge("birth", form.birth)
    if not all([form.is_valid(), details.is_valid()]):
        faulty = details.errors.keys() & {"ayanamsa", "node", "dasha_year", "karakas", "bindus"}
        unusual = bool(faulty) or profile.options != DEFAULTS
        context = {"profile": profile, "form": form, "details": details, "unusual": unusual}
        return render(request, "charts/profile_form.html", context)
    profile = _saved(profile)
    for note in form.notes:
        messages.info(request, note)
    return redirect(_destination(request, profile))


@transaction.atomic
def _saved(profile: Profile) -> Profile:
    """A new profile that repeats another, notes and all, is a second tap on Save."""
    # The lock makes that tap wait, and then find the first one's profile.
    hers = Profile.objects.owned_by(User.objects.select_for_update().get(pk=profile.owner_id))
    twins = () if profile.pk else hers.same_as(profile)
    if twin := next((each for each in twins if each.notes == profile.notes), None):
        twin.is_self |= profile.is_self
        profile = twin
    if profile.is_self:
        hers.filter(is_self=True).update(is_self=False)
    profile.save()
    return profile


def _destination(request: UserRequest, profile: Profile) -> str:
    """The chart, or the page whose picker sent her here, with the new profile picked."""
    back, slot = request.GET.get("next", ""), request.GET.get("slot")
    if not (slot and back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        return profile.get_absolute_url()
    url = urlsplit(back)
    query = QueryDict(url.query, mutable=True)
    query[slot] = str(profile.pk)
    return url._replace(query=query.urlencode()).geturl()
