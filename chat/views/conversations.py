"""Conversations as a whole: opening, finding, naming, exporting and deleting them."""

import datetime as dt
from dataclasses import replace
from uuid import UUID

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, Subquery
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from charts import visitor
from charts.person import RELATIONS
from charts.subjects.pointer import Pointer
from charts.views.setting import browser_zone
from chat.delivery import intake
from chat.delivery.announcing import recheck_sessions
from chat.delivery.rendering import card_text
from chat.forms import PointerForm, RenameForm
from chat.models import Conversation, Exchange
from chat.providers.selector import selector_for
from chat.turn.state import State
from chat.views import page
from chat.views.page import conversation_of

_LONGEST_SEARCH = 100
_SECOND_TAP = dt.timedelta(seconds=5)
_MOST_UNTOUCHED = 20


@require_safe
def new(request: UserRequest) -> HttpResponse:
    """A new account's first chat begins with the birth that she gave on the front page."""
    # Not by the messages cookie, which the tab that did the deleting is rewriting just now.
    if "deleted" in request.GET:
        return redirect(f"{_blank(request).get_absolute_url()}?deleted")
    person = visitor.BIRTH.read(request)
    if person is None:
        return redirect(_blank(request))
    # Whoever logs in to an account already in use may not be the one who gave it.
    is_first = not intake.owned(request.user).exists()
    conversation = _blank(request)
    if is_first:
        conversation.save_state(State.of(person))
    return visitor.BIRTH.erase(redirect(conversation))


@require_POST
def start(request: UserRequest) -> HttpResponse:
    """A new chat from a profile or two, with a first question if one is given."""
    state = _beginning(request)
    text = request.POST.get("question", "").strip()
    if begun := _just_begun(request, state, text):
        return redirect(begun)
    conversation = _blank(request)
    conversation.save_state(state)
    if not text:
        return redirect(conversation)
    # Without a sound pointer, the words alone are still a question.
    form, zone = PointerForm(request.GET), browser_zone(request.COOKIES)
    about = Pointer(**form.cleaned_data) if form.is_valid() else None
    return page.answer(
        request,
        conversation,
        lambda: intake.accept(
            request.user, conversation.pk, text, page.new_token(), about=about, zone=zone
        ),
        typed=text,
    )


@require_safe
def show(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    if "deleted" in request.GET and conversation.asked_at is None:
        messages.info(request, _("The conversation is deleted."))
    return page.render_page(request, conversation)


@require_safe
def panels(request: UserRequest, pk: UUID) -> HttpResponse:
    return page.changed(request, conversation_of(request, pk))


@require_safe
def search(request: UserRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()[:_LONGEST_SEARCH]
    found = intake.owned(request.user).exclude(asked_at=None).only("title", "asked_at")
    if query:
        hits = Exchange.objects.filter(
            Q(question__icontains=query) | Q(reply__icontains=query),
            conversation=OuterRef("pk"),
            private=False,
        )
        found = found.annotate(hit=Subquery(hits.values("question")[:1])).filter(
            Q(title__icontains=query) | Q(hit__isnull=False)
        )
    results = Paginator(found, page.SIDEBAR_SIZE).get_page(request.GET.get("page"))
    return render(request, "chat/search.html", {"query": query, "results": results})


@require_POST
def rename(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    form = RenameForm(request.POST, instance=conversation)
    if not form.is_valid():
        return HttpResponseBadRequest(_("A title can have at most 100 characters."))
    conversation.named_by_user = bool(conversation.title)
    conversation.save(update_fields=["title", "named_by_user"])
    return redirect(page.safe_next(request) or conversation)


@require_POST
def delete(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    here = conversation.get_absolute_url()
    conversation.delete()
    async_to_sync(recheck_sessions)(request.user.pk)
    messages.success(request, _("The conversation is deleted."))
    back = page.safe_next(request)
    return redirect(back if back and back != here else "chat:new")


@require_safe
def export(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    intake.mark_interrupted(conversation)
    exchanges = [(each, card_text(each)) for each in conversation.exchanges.all()]
    context = {"conversation": conversation, "exchanges": exchanges}
    response = render(request, "chat/export.md", context, "text/markdown; charset=utf-8")
    name = f"astroagent-{conversation.created_at:%Y-%m-%d}.md"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


@require_POST
def choose_model(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    choice = request.POST.get("model", "")
    if choice not in dict(selector_for(request.user, conversation.model).options):
        return HttpResponseBadRequest(_("That model is not one of your choices."))
    conversation.model = choice
    conversation.save(update_fields=["model"])
    return page.changed(request, conversation)


def _beginning(request: UserRequest) -> State:
    """One profile, or the bride and the groom of a match."""
    keys = filter(None, map(request.POST.get, ("profile", "partner")))
    profiles = [page.visible_profile(request, pk) for pk in keys]
    if len(profiles) < 2:
        owners = ((each, page.owner_of(each, request.user, State())) for each in profiles)
        return State.of(*(replace(each.person, relation=who.relation) for each, who in owners))
    couple = []
    for profile, side in zip(profiles, ("bride", "groom"), strict=True):
        person = replace(profile.as_known_to(request.user), gender=RELATIONS[side][0])
        couple.append(replace(person, relation=side) if person.relation else person)
    state = State.of(*couple)
    return state.turned_to(*state.people)


def _just_begun(request: UserRequest, state: State, text: str) -> Conversation | None:
    """The conversation that the first of two taps began."""
    recent = intake.owned(request.user).filter(
        asked_at__gt=timezone.now() - _SECOND_TAP, exchanges__question=text.replace("\0", "")
    )
    same = {person.profile_id for person in state.people}
    return next((each for each in recent if each.profile_ids == same), None)


def _blank(request: UserRequest) -> Conversation:
    """Always a new one, since another tab may be showing the last. Old untouched ones go."""
    untouched = intake.owned(request.user).filter(asked_at=None, state={})
    oldest = untouched.order_by("-created_at").values("pk")[_MOST_UNTOUCHED - 1 :]
    untouched.filter(pk__in=oldest).delete()
    return Conversation.objects.create(user=request.user)
