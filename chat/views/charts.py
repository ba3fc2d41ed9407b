"""The charts in a conversation: giving a birth, and attaching or saving a profile."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from charts.births.draft import Draft
from charts.language.wording import Wording
from charts.models import Profile
from charts.profiles.birth_form import BirthForm
from charts.setting import latest_date
from charts.views.setting import browser_zone
from chat.delivery import intake
from chat.models import Conversation
from chat.views import page
from chat.views.page import conversation_of
from chat.voices.interface import Whose

_PICKER_SIZE = 30
_LONGEST_NAME = 100


@require_POST
def give_birth(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    if "cancel" in request.POST:
        return _say(request, conversation, _("Not now"))
    form = BirthForm(request.POST, today=latest_date(timezone.now()), name_required=False)
    if not form.is_valid():
        return page.changed(request, conversation, birth_form=form)
    birth, name = form.birth, form.cleaned_data["name"]
    time = _("time not known") if birth.time is None else f"{birth.time:%H:%M}"
    day = Wording(translation.get_language()).date(birth.date)
    summary = " · ".join(filter(None, (name, day, time, birth.place)))
    return _say(request, conversation, summary, replace(form.draft, name=name))


@require_POST
def choose(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    pending = conversation.load_state().pending
    # By label, so that a click on a page that has fallen behind cannot pick something else.
    for choice in pending[0].choices if pending else ():
        if choice.label == request.POST.get("choice"):
            return _say(request, conversation, choice.label, choice.draft)
    return page.changed(request, conversation)


@require_safe
def pick(request: UserRequest, pk: UUID) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()[:_LONGEST_NAME]
    found = list(
        Profile.objects.visible_to(request.user).filter(name__icontains=query)[: _PICKER_SIZE + 1]
    )
    context = {
        "conversation": conversation_of(request, pk),
        "whose": _whose(request.GET.get("whose")),
        "query": query,
        "profiles": found[:_PICKER_SIZE],
        "has_more": len(found) > _PICKER_SIZE,
    }
    return render(request, "chat/pick.html", context)


@require_POST
def attach(request: UserRequest, pk: UUID) -> HttpResponse:
    whose = _whose(request.POST.get("whose"))
    with transaction.atomic():
        conversation = _locked(request, pk)
        profile = page.visible_profile(request, request.POST.get("profile"))
        state = conversation.load_state().with_person(whose, profile.person)
        others = tuple(pending for pending in state.pending if pending.whose != whose)
        answered = others != state.pending and not others
        conversation.save_state(
            state.without_pending() if answered else replace(state, pending=others)
        )
    if answered and state.waiting:
        return _say(request, conversation, state.waiting)
    return page.changed(request, conversation)


@require_POST
def detach(request: UserRequest, pk: UUID) -> HttpResponse:
    with transaction.atomic():
        conversation = _locked(request, pk)
        whose = _whose(request.POST.get("whose"))
        conversation.save_state(conversation.load_state().with_person(whose, None))
    return page.changed(request, conversation)


@require_POST
@transaction.atomic
def save_profile(request: UserRequest, pk: UUID) -> HttpResponse:
    """Save a typed birth, or with "update" confirm that it corrects the profile it came from."""
    conversation = _locked(request, pk)
    state, whose = conversation.load_state(), _whose(request.POST.get("whose"))
    person = state.person(whose)
    # A corrected copy of another's profile is not hers to keep.
    if person and person.origin is None:
        if "update" in request.POST and whose == "subject":
            profile = get_object_or_404(request.user.profiles, pk=state.amends)
        else:
            unnamed = _("Me") if whose == "subject" else _("Second chart")
            name = (person.name or person.relation.capitalize() or unnamed)[:_LONGEST_NAME]
            # An unnamed chart that she speaks of as "mine" is her own, and Today opens on it.
            own = whose == "subject" and not (person.name or person.relation)
            is_self = own and not request.user.profiles.filter(is_self=True).exists()
            profile = Profile(owner=request.user, name=name, is_self=is_self)
        profile.birth, profile.options = person.birth, person.options
        if not profile.pk and (twins := Profile.objects.owned_by(request.user).same_as(profile)):
            profile = twins[0]
        profile.save()
        conversation.save_state(state.with_person(whose, profile.person))
    return page.changed(request, conversation)


def _whose(value: str | None) -> Whose:
    return "partner" if value == "partner" else "subject"


def _locked(request: UserRequest, pk: UUID) -> Conversation:
    return get_object_or_404(intake.owned(request.user).select_for_update(), pk=pk)


def _say(
    request: UserRequest, conversation: Conversation, text: str, details: Draft | None = None
) -> HttpResponse:
    """Take a click as her next message."""
    token = request.POST.get("token", "")
    token = token if token.isascii() and token.isprintable() and 0 < len(token) <= 64 else ""

    def accept() -> intake.Job | None:
        zone = browser_zone(request.COOKIES)
        return intake.accept(
            request.user, conversation.pk, text, token or page.new_token(), details, zone=zone
        )

    return page.answer(request, conversation, accept)
