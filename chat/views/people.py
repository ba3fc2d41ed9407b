"""The people of a conversation: adding a saved profile, and what each one's chip offers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from charts.births.draft import Draft
from charts.language.naming import label
from charts.language.wording import Wording
from charts.models import Profile
from charts.person import Person, Someone
from chat.delivery import intake
from chat.delivery.rendering import markdown
from chat.forms import PersonForm
from chat.models import Conversation
from chat.turn.state import MAX_PEOPLE, Pending, State
from chat.views import page
from chat.views.charts import say
from chat.views.page import conversation_of

_PICKER_SIZE = 30
_LONGEST_NAME = 100


@require_safe
def pick(request: UserRequest, pk: UUID) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()[:_LONGEST_NAME]
    found = list(
        Profile.objects.visible_to(request.user).filter(name__icontains=query)[: _PICKER_SIZE + 1]
    )
    context = {
        "conversation": conversation_of(request, pk),
        "query": query,
        "profiles": found[:_PICKER_SIZE],
        "has_more": len(found) > _PICKER_SIZE,
    }
    return render(request, "chat/pick.html", context)


@require_POST
def attach(request: UserRequest, pk: UUID) -> HttpResponse:
    """Add a saved profile, as the person whose birth we are waiting for if there is one."""
    with transaction.atomic():
        conversation = _locked(request, pk)
        profile = page.visible_profile(request, request.POST.get("profile"))
        before = conversation.load_state()
        asked = before.pending[0] if before.pending else None
        held = next((each for each in before.people if each.profile_id == profile.pk), None)
        stand_in = before.person(asked.corrects) if asked else None
        if before.is_full and not (held or stand_in):
            refusal = Wording(translation.get_language()).say("people.full", most=MAX_PEOPLE)
            return page.refused(request, conversation, markdown(refusal))
        usual = held.who if held else page.owner_of(profile, request.user, before)
        who = asked.who if asked else usual
        person = replace(profile.person, relation=who.relation, gender=who.gender)
        state = before.with_person(replace(person, id=(held or stand_in or person).id))
        added = next(each for each in state.people if each.profile_id == profile.pk)
        state = replace(state.turned_to(added), pending=state.pending[1:], spoken_of=None)
        conversation.save_state(state if state.pending else state.without_pending())
    if asked and not state.pending and state.waiting:
        return say(request, conversation, state.waiting)
    return page.changed(request, conversation)


@require_POST
def detach(request: UserRequest, pk: UUID) -> HttpResponse:
    with _about_one(request, pk) as (conversation, state, person):
        if person:
            conversation.save_state(state.without_person(person.id))
    return page.changed(request, conversation)


@require_POST
def describe(request: UserRequest, pk: UUID) -> HttpResponse:
    """Rename someone, or say who they are to her. A saved profile keeps its own name."""
    with _about_one(request, pk) as (conversation, state, person):
        form = PersonForm(request.POST)
        if not form.is_valid():
            return HttpResponseBadRequest(
                _("Give a shorter name, and one of the listed relations.")
            )
        if person:
            name = person.name if person.origin else form.cleaned_data["name"]
            person = replace(person, name=name, relation=form.cleaned_data["relation"])
            conversation.save_state(replace(state.with_person(person), assumed=0, doubt=None))
    return page.changed(request, conversation)


@require_POST
def correct(request: UserRequest, pk: UUID) -> HttpResponse:
    """Open the birth form with this person's details in it."""
    with _about_one(request, pk) as (conversation, state, person):
        if person:
            draft = Draft.from_birth(person.birth, person.name)
            asked = Pending(person.who, draft, corrects=person.id, copied_from=person.origin)
            conversation.save_state(replace(state.without_pending(), pending=(asked,)))
    return page.changed(request, conversation)


@require_POST
def save_profile(request: UserRequest, pk: UUID) -> HttpResponse:
    """Save a typed birth, or with "update" confirm that it corrects the profile it came from."""
    with _about_one(request, pk) as (conversation, state, person):
        # A corrected copy of another's profile is not hers to keep.
        if person and person.origin is None:
            profile = _profile_for(request, person)
            profile.birth, profile.options = person.birth, person.options
            twins = Profile.objects.owned_by(request.user).same_as(profile)
            profile = profile if profile.pk or not twins else twins[0]
            profile.save()
            saved = replace(person, profile_id=profile.pk, amends=None)
            conversation.save_state(state.with_person(saved))
    return page.changed(request, conversation)


def _profile_for(request: UserRequest, person: Person) -> Profile:
    if "update" in request.POST:
        if not person.amends:
            raise Http404
        return get_object_or_404(request.user.profiles, pk=person.amends)
    unnamed = label(Someone(person.relation), Wording(translation.get_language()))
    # Today opens on her own chart.
    is_self = not person.relation and not request.user.profiles.filter(is_self=True).exists()
    return Profile(
        owner=request.user, name=(person.name or unnamed)[:_LONGEST_NAME], is_self=is_self
    )


@contextmanager
def _about_one(
    request: UserRequest, pk: UUID
) -> Iterator[tuple[Conversation, State, Person | None]]:
    """The person is None if another tab has taken them out."""
    with transaction.atomic():
        conversation = _locked(request, pk)
        state = conversation.load_state()
        yield conversation, state, state.person(page.whole_number(request.POST.get("person")))


def _locked(request: UserRequest, pk: UUID) -> Conversation:
    return get_object_or_404(intake.owned(request.user).select_for_update(), pk=pk)
