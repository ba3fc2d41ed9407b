"""The conversation's model selector, worded from what the router would do."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from chat.providers.choice import READER, ModelChoice, options_for, role
from chat.providers.models import Preference
from chat.providers.routing import pick_for


@dataclass(frozen=True, slots=True)
class Selector:
    options: list[tuple[str, str]]
    selected: str
    answering: str
    reader_only: bool = False  # by her account's setting, which no conversation overrides

    @property
    def has_a_model(self) -> bool:
        return len(self.options) > 2


def selector_for(user: User, chosen: str) -> Selector:
    """`chosen` is the conversation's own choice, which stays listed while it is in force."""
    options, reader = options_for(user), _("Built-in reader")
    if Preference.objects.filter(user=user, provider=READER.provider).exists():
        return Selector(options, READER.label, reader, reader_only=True)
    choice = ModelChoice.parse(chosen) if chosen else None
    if choice and chosen not in dict(options):
        options.insert(1, (chosen, choice.title))
    pick = pick_for(user.pk, choice)
    first = pick.endpoint and ModelChoice(pick.endpoint.provider.name, pick.endpoint.model)
    answers = first or (role("fallback") if pick.fallback else None)
    return Selector(options, chosen, answers.title if answers else reader)
