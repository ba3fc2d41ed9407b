"""Asking without the socket, and what can be done with a reply."""

from uuid import UUID

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from charts.views.setting import browser_zone
from chat.delivery import intake, reply_task
from chat.delivery.announcing import announce
from chat.delivery.rendering import render_exchange
from chat.forms import QuestionForm
from chat.memory import recall
from chat.models import Conversation, FlaggedReply
from chat.tracing import records
from chat.views import page
from chat.views.page import conversation_of


@require_POST
def ask(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    form = QuestionForm(request.POST)
    if not form.is_valid():
        return page.changed(request, conversation)
    text, token = form.cleaned_data["text"], form.cleaned_data["token"]
    zone = browser_zone(request.COOKIES)
    if request.htmx and (sent_before := conversation.exchanges.filter(token=token).first()):
        # The page sends again when its socket has told it nothing.
        return HttpResponse(render_exchange(sent_before, request))
    return page.answer(
        request,
        conversation,
        lambda: intake.accept(request.user, pk, text, token, zone=zone),
        typed=text,
    )


@require_POST
def retry(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    conversation = conversation_of(request, pk)
    after, zone = _attempt(request), browser_zone(request.COOKIES)
    return page.answer(
        request,
        conversation,
        lambda: intake.accept_retry(request.user, pk, exchange_id, after, zone),
    )


@require_POST
def stop(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    intake.stop(conversation)
    async_to_sync(reply_task.nudge)(conversation.pk)
    last = conversation.exchanges.last()
    html = render_exchange(last) if last else ""
    async_to_sync(announce)(request.user.pk, conversation.pk, html)
    return HttpResponse(html) if request.htmx else redirect(conversation)


@require_safe
def updates(request: UserRequest, pk: UUID) -> HttpResponse:
    """The stored exchanges from a given one on: how a page that missed something catches up."""
    conversation = conversation_of(request, pk)
    intake.mark_interrupted(conversation)
    since = page.whole_number(request.GET.get("since"))
    found = list(conversation.exchanges.filter(pk__gte=since)[: page.PAGE_SIZE + 1])
    if len(found) > page.PAGE_SIZE:
        return HttpResponse(headers={"HX-Refresh": "true"})
    return HttpResponse(page.exchanges_html(request, found, conversation.load_state()))


@require_POST
def report(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    conversation = conversation_of(request, pk)
    exchange = get_object_or_404(conversation.exchanges, pk=exchange_id)
    attempt = min(_attempt(request) or exchange.shown_attempt, exchange.attempt)
    if "misread" in request.POST:
        records.flag_for_user(exchange, FlaggedReply.Source.MISREAD, attempt)
        thanks = _("Sorry about that. It is noted; please try saying it another way.")
    else:
        records.flag_for_user(exchange, FlaggedReply.Source.REPORT, attempt)
        thanks = _("Thank you. This reply and your question have been sent for review.")
    return _acknowledge(request, conversation, thanks)


@require_POST
@transaction.atomic
def remember(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    """Her latest answer holds, also where she gave the other one in another tab."""
    conversation = conversation_of(request, pk)
    exchange = get_object_or_404(conversation.exchanges.select_for_update(), pk=exchange_id)
    is_current = _attempt(request) in (None, exchange.shown_attempt)
    if is_current and exchange.proposal:
        exchange.proposal, exchange.answered_proposal = "", exchange.proposal
        exchange.sequence += 1
        exchange.save(update_fields=["proposal", "answered_proposal", "sequence"])
    offered = exchange.answered_proposal
    if "yes" not in request.POST:
        recall.forget(request.user, offered)
        return _acknowledge(request, conversation, _("All right, I won't keep it."))
    may_keep = is_current and request.user.memory_on and not exchange.private
    if may_keep and recall.keep(request.user, offered):
        return _acknowledge(request, conversation, _("I'll remember that."))
    return _acknowledge(request, conversation, _("That offer has lapsed, so nothing has changed."))


def _attempt(request: UserRequest) -> int | None:
    """The attempt that her page showed."""
    return page.whole_number(request.POST.get("attempt")) or None


def _acknowledge(request: UserRequest, conversation: Conversation, sentence: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse(f'<p class="small soft" role="status">{escape(sentence)}</p>')
    messages.success(request, sentence)
    return redirect(conversation)
