"""Asking without the socket, and what can be done with a reply."""

from uuid import UUID

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from chat import asking, records, replying
from chat.announcing import announce
from chat.forms import QuestionForm
from chat.memory import recall
from chat.models import Conversation, FlaggedReply
from chat.rendering import render_exchange
from chat.views import page
from chat.views.page import conversation_of


@require_POST
def ask(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    form = QuestionForm(request.POST)
    if not form.is_valid():
        return page.changed(request, conversation)
    text, token = form.cleaned_data["text"], form.cleaned_data["token"]
    return page.answer(
        request, conversation, lambda: asking.accept(request.user, pk, text, token), typed=text
    )


@require_POST
def retry(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    conversation = conversation_of(request, pk)
    return page.answer(
        request, conversation, lambda: asking.accept_retry(request.user, pk, exchange_id)
    )


@require_POST
def stop(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    asking.stop(conversation)
    async_to_sync(replying.nudge)(conversation.pk)
    last = conversation.exchanges.last()
    html = render_exchange(last) if last else ""
    async_to_sync(announce)(request.user.pk, conversation.pk, html)
    return HttpResponse(html) if request.htmx else redirect(conversation)


@require_safe
def updates(request: UserRequest, pk: UUID) -> HttpResponse:
    """The stored exchanges from a given one on: how a page that missed something catches up."""
    conversation = conversation_of(request, pk)
    asking.mark_interrupted(conversation)
    since = page.whole_number(request.GET.get("since"))
    found = list(conversation.exchanges.filter(pk__gte=since)[: page.PAGE_SIZE + 1])
    if len(found) > page.PAGE_SIZE:
        return HttpResponse(headers={"HX-Refresh": "true"})
    return HttpResponse(page.exchanges_html(request, found, conversation.load_state()))


@require_POST
def report(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    conversation = conversation_of(request, pk)
    exchange = get_object_or_404(conversation.exchanges, pk=exchange_id)
    if "misread" in request.POST:
        records.flag_for_user(exchange, FlaggedReply.Source.MISREAD)
        thanks = _("Sorry about that. It is noted; please try saying it another way.")
    else:
        records.flag_for_user(exchange, FlaggedReply.Source.REPORT)
        thanks = _("Thank you. This reply and your question have been sent for review.")
    return _acknowledge(request, conversation, thanks)


@require_POST
def remember(request: UserRequest, pk: UUID, exchange_id: int) -> HttpResponse:
    conversation = conversation_of(request, pk)
    exchange = get_object_or_404(conversation.exchanges, pk=exchange_id)
    keep = "yes" in request.POST and request.user.memory_on and not exchange.private
    open_offer = conversation.exchanges.filter(pk=exchange.pk).exclude(proposal="")
    if open_offer.update(proposal="", sequence=F("sequence") + 1) and keep:
        recall.keep(request.user, exchange.proposal)
    outcome = _("I'll remember that.") if keep else _("All right, I won't keep it.")
    return _acknowledge(request, conversation, outcome)


def _acknowledge(request: UserRequest, conversation: Conversation, sentence: str) -> HttpResponse:
    if request.htmx:
        return HttpResponse(f'<p class="small soft" role="status">{escape(sentence)}</p>')
    messages.success(request, sentence)
    return redirect(conversation)
