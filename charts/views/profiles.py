"""The list of profiles, and adding, changing and deleting one."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from astroagent.accounts.http import UserRequest
from charts.batch import latest_date
from charts.births.draft import Draft
from charts.forms import BirthForm
from charts.jyotish.options import DEFAULTS
from charts.models import Profile
from charts.profile_forms import DetailsForm, NotesForm, RenameForm, tidy_name
from charts.views import lookup

PAGE_SIZE = 25

require_form = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: UserRequest) -> QueryDict | None:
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
        return redirect(form.save())
    return render(request, "charts/rename.html", context | {"form": form})


@require_form
def notes(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    form = NotesForm(posted(request), instance=profile)
    if form.is_valid():
        messages.success(request, _("Your notes are saved."))
        return redirect(form.save())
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
    form = BirthForm(posted(request), today=latest_date(), draft=draft)
    details = DetailsForm(posted(request), instance=profile)
    if not all([form.is_valid(), details.is_valid()]):
        unusual = bool(details.errors) or profile.options != DEFAULTS
        context = {"profile": profile, "form": form, "details": details, "unusual": unusual}
        return render(request, "charts/profile_form.html", context)
    profile.name, profile.birth = tidy_name(form.cleaned_data["name"]), form.birth
    with transaction.atomic():
        if profile.is_self:
            request.user.profiles.filter(is_self=True).update(is_self=False)
        profile.save()
    for note in form.notes:
        messages.info(request, note)
    return redirect(_destination(request, profile))


def _destination(request: UserRequest, profile: Profile) -> str:
    """The chart, or the page whose picker sent her here, with the new profile picked."""
    back, slot = request.GET.get("next", ""), request.GET.get("slot")
    if not (slot and back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        return profile.get_absolute_url()
    url = urlsplit(back)
    query = QueryDict(url.query, mutable=True)
    query[slot] = str(profile.pk)
    return url._replace(query=query.urlencode()).geturl()
