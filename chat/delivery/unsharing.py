"""What leaves a reader's conversations when a share ends, however it ends."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils import translation
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from chat.delivery import intake
from chat.models import Conversation, Exchange
from chat.turn import copies
from chat.turn.state import State


@transaction.atomic
def withdraw(reader: User, profile_ids: Collection[int]) -> None:
    """Take out every copy of these births, and their cards. The words of a reading stay."""
    for conversation in intake.owned(reader).select_for_update():
        # A reply under way may have called the chart by name, and would write it back.
        intake.end(conversation.exchanges.all(), Exchange.Status.INTERRUPTED)
        _from_state(conversation, profile_ids)
    hers = Exchange.objects.filter(conversation__user=reader)
    hers.filter(card__profile__in=profile_ids).update(card={}, sequence=F("sequence") + 1)
    quoting = hers.exclude(quoted_profiles=[])
    with translation.override(reader.language or "en"):
        for exchange in quoting:
            if any(pk in profile_ids for pk in exchange.quoted_profiles):
                _from_exchange(exchange)


def _from_state(conversation: Conversation, profile_ids: Collection[int]) -> None:
    if conversation.profile_ids.isdisjoint(profile_ids):
        return
    before = State.from_json(conversation.state_before_last_turn)
    conversation.save_state(copies.without(conversation.load_state(), profile_ids))
    before = copies.without_notes(copies.without(before, profile_ids))
    conversation.state_before_last_turn = before.to_json()
    conversation.save(update_fields=["state_before_last_turn"])


def _from_exchange(exchange: Exchange) -> None:
    if exchange.details is not None:
        # A form or a choice, whose question is our own summary of the birth.
        exchange.details, exchange.question = None, _("Birth details")
    if exchange.voice == "fixed":
        exchange.parts, exchange.reply = [], ""
    notice = _("The birth details were removed, because that profile is no longer shared with you.")
    exchange.parts = [part for part in exchange.parts if not part.get("aside")]
    exchange.parts.append({"text": notice, "aside": True})
    exchange.quoted_profiles = []
    exchange.sequence += 1
    exchange.save()
