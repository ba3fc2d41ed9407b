"""Giving a birth by the form, or by a tapped choice."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from astroagent.accounts.http import UserRequest
from charts.births.draft import Draft
from charts.language.wording import Wording
from charts.profiles.birth_form import BirthForm
from charts.setting import latest_date
from charts.views.setting import browser_zone
from chat.delivery import intake
from chat.models import Conversation
from chat.views import page
from chat.views.page import conversation_of


@require_POST
def give_birth(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    if "cancel" in request.POST:
        return say(request, conversation, _("Not now"))
    form = BirthForm(request.POST, today=latest_date(timezone.now()), name_required=False)
    if not form.is_valid():
        return page.changed(request, conversation, birth_form=form)
    birth, name = form.birth, form.cleaned_data["name"]
    time = _("time not known") if birth.time is None else f"{birth.time:%H:%M}"
    day = Wording(translation.get_language()).date(birth.date)
    summary = " · ".join(filter(None, (name, day, time, birth.place)))
    return say(request, conversation, summary, replace(form.draft, name=name))


@require_POST
def choose(request: UserRequest, pk: UUID) -> HttpResponse:
    conversation = conversation_of(request, pk)
    pending = conversation.load_state().pending
    # By label, so that a click on a page that has fallen behind cannot pick something else.
    for choice in pending[0].choices if pending else ():
        if choice.label == request.POST.get("choice"):
            return say(request, conversation, choice.label, choice.draft)
    return page.changed(request, conversation)


def say(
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
