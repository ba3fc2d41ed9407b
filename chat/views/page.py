"""What the chat's views share: the lookup, the page's parts, and how an action answers."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString, mark_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.models import User
from charts.births.draft import Draft
from charts.language.naming import label, labels, relation_label
from charts.language.wording import Wording
from charts.models import Profile
from charts.person import RELATIONS, Person, Someone
from charts.profiles.birth_form import BirthForm
from charts.setting import latest_date
from chat.delivery import intake, reply_task
from chat.delivery.rendering import markdown, render_exchange
from chat.models import Conversation, Exchange, chart_key
from chat.providers.selector import selector_for
from chat.turn.state import Pending, State
from chat.voices.reader.suggestions import suggest
from guardrails.screening.screen import screen_phrases

PAGE_SIZE = 20
SIDEBAR_SIZE = 30
_QUICK_PROFILES = 4


def conversation_of(request: UserRequest, pk: UUID) -> Conversation:
    return get_object_or_404(intake.owned(request.user), pk=pk)


def whole_number(text: str | None) -> int:
    """A row's number from a query or a form; 0 for anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else 0


def visible_profile(request: UserRequest, pk: str | None) -> Profile:
    return get_object_or_404(Profile.objects.visible_to(request.user), pk=whole_number(pk))


def safe_next(request: UserRequest) -> str:
    target = request.POST.get("next", "")
    local = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return target if local else ""


def new_token() -> str:
    return secrets.token_urlsafe(12)


def exchanges_html(
    request: UserRequest, exchanges: Sequence[Exchange], state: State, *, ends: bool = True
) -> SafeString:
    """`ends` says that the last of these is the last of the conversation."""
    key = chart_key(*state.people)
    return mark_safe(
        "".join(
            render_exchange(each, request, chart_key=key, is_last=ends and each is exchanges[-1])
            for each in exchanges
        )
    )


def panels_context(
    request: UserRequest, conversation: Conversation, state: State
) -> dict[str, Any]:
    """For everything around the exchanges: sidebar, chips, birth form, suggestions and kundli."""
    user, now = request.user, timezone.now()
    pending = state.pending[0] if state.pending else None
    listed = intake.owned(user).exclude(asked_at=None).only("title")
    recent = list(listed[: SIDEBAR_SIZE + 1])
    lang = state.lang or translation.get_language()
    quiet = state.is_asking or state.gentle_turns
    wording, in_focus = Wording(translation.get_language()), next(iter(state.company.focus), None)
    return {
        "conversation": conversation,
        "state": state,
        "chart_key": chart_key(*state.people),
        "pending": pending,
        "pending_label": pending and pending.who.relation and label(pending.who, wording),
        "people": _shown(user, state, wording),
        "relations": [(key, relation_label(key, wording)) for key in ("", *RELATIONS)],
        "birth_form": pending
        and BirthForm(today=latest_date(now), draft=_prefilled(pending), name_required=False),
        "profiles": Profile.objects.visible_to(user).only("name")[:_QUICK_PROFILES],
        "suggestions": () if quiet else suggest(in_focus, state.thread, now, lang),
        "recent": recent[:SIDEBAR_SIZE],
        "has_more_conversations": len(recent) > SIDEBAR_SIZE,
        "selector": selector_for(user, conversation.model),
        "token": new_token(),
    }


@dataclass(frozen=True, slots=True)
class Shown:
    """A person, as a chip and a drawing show them."""

    person: Person
    label: str
    key: str
    is_in_focus: bool
    amended: str  # the name of her profile that these details correct


def _shown(user: User, state: State, wording: Wording) -> list[Shown]:
    amended = user.profiles.in_bulk([each.amends for each in state.people if each.amends])
    return [
        Shown(
            person,
            words,
            chart_key(person),
            person.id in state.about,
            amended[person.amends].name if person.amends in amended else "",
        )
        for person, words in zip(state.people, labels(state.people, wording), strict=True)
    ]


def _prefilled(pending: Pending) -> Draft:
    return replace(pending.draft, name=pending.draft.name or pending.who.name)


def owner_of(profile: Profile, user: User, state: State) -> Someone:
    """With no chart marked as her own, the first that she opens is spoken to as "you"."""
    has_her_own = state.herself or user.profiles.filter(is_self=True).exists()
    return profile.as_known_to(user).who if has_her_own else Someone()


def render_page(request: UserRequest, conversation: Conversation, **extra: Any) -> HttpResponse:
    intake.mark_interrupted(conversation)
    state = conversation.load_state()
    newest_first = conversation.exchanges.order_by("-pk")
    if before := whole_number(request.GET.get("before")):
        newest_first = newest_first.filter(pk__lt=before)
    found = list(newest_first[: PAGE_SIZE + 1])
    exchanges = found[:PAGE_SIZE][::-1]
    context = {
        "conversation": conversation,
        "exchanges": exchanges_html(request, exchanges, state, ends=not before),
        "earlier": exchanges[0].pk if len(found) > PAGE_SIZE else None,
    }
    if before and request.htmx:
        return render(request, "chat/_history.html", context)
    context |= panels_context(request, conversation, state) | {
        "is_history": bool(before),
        "streaming": exchanges and exchanges[-1].is_streaming and exchanges[-1].pk,
    }
    return render(request, "chat/conversation.html", context | extra)


def changed(request: UserRequest, conversation: Conversation, **extra: Any) -> HttpResponse:
    """The answer to an action: the fresh panels for htmx, or the page again without it."""
    if not request.htmx:
        return render_page(request, conversation, **extra) if extra else redirect(conversation)
    context = panels_context(request, conversation, conversation.load_state())
    return render(request, "chat/_panels.html", context | extra)


def refused(
    request: UserRequest, conversation: Conversation, reason: SafeString, typed: str = ""
) -> HttpResponse:
    if request.htmx:
        context = {"refusal": reason, "token": request.POST.get("token", "")}
        return render(request, "chat/_refusal.html", context)
    return render_page(request, conversation, refusal=reason, typed=typed)


def answer(
    request: UserRequest,
    conversation: Conversation,
    accept: Callable[[], intake.Job | None],
    *,
    typed: str = "",
) -> HttpResponse:
    """Start the reply to whatever `accept` takes in, or show why it was refused."""
    try:
        job = accept()
    except Conversation.DoesNotExist:
        raise Http404 from None
    except intake.Refused as reason:
        return refused(request, conversation, markdown(str(reason)), typed)
    # Rendered first, since the reply goes on to change the exchange.
    html = render_exchange(job.exchange, request) if job else ""
    if job:
        # Care goes back in this very answer, since she may have no socket to hear it on.
        urgent = screen_phrases(job.turn.text).urgent
        # Only under ASGI does an event loop outlive the request.
        async_to_sync(reply_task.launch)(job, wait=urgent or not isinstance(request, ASGIRequest))
        html = render_exchange(job.exchange, request) if urgent else html
    if request.htmx:
        return HttpResponse(html)
    fragment = f"exchange-{job.exchange.pk}" if job else "latest"
    return redirect(f"{conversation.get_absolute_url()}#{fragment}")
