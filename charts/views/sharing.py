"""Letting another account read a profile, and ending that from either side."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from astroagent.accounts.http import UserRequest
from charts.profiles.forms import ShareForm
from charts.views import lookup
from charts.views.profiles import posted, require_form


@require_form
def share(request: UserRequest, pk: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    form = ShareForm(request.user, posted(request))
    if form.is_valid():
        profile.shared_with.add(form.reader)
        messages.success(
            request, _("%(reader)s can now read this chart.") % {"reader": form.reader}
        )
        return redirect("charts:profile_share", pk)
    context = {
        "profile": profile,
        "form": form,
        "readers": profile.shared_with.order_by("username"),
    }
    return render(request, "charts/share.html", context)


@require_POST
def take_back(request: UserRequest, pk: int, reader_id: int) -> HttpResponse:
    profile = lookup.owned(request, pk)
    # Already gone is what she wanted, as after a second tap.
    if reader := profile.shared_with.filter(pk=reader_id).first():
        profile.shared_with.remove(reader)
        messages.success(request, _("%(reader)s can no longer read it.") % {"reader": reader})
    return redirect("charts:profile_share", pk)


@require_POST
def leave(request: UserRequest, pk: int) -> HttpResponse:
    profile = get_object_or_404(request.user.shared_profiles, pk=pk)
    profile.shared_with.remove(request.user)
    messages.success(request, _("%(name)s is no longer in your list.") % {"name": profile.name})
    return redirect("charts:profiles")
