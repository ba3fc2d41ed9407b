"""Which model a choice leads to, and on whose key."""

from dataclasses import dataclass, replace

from chat.providers.catalogue import Endpoint, server_endpoint
from chat.providers.choice import READER, ModelChoice, open_providers, role, server_choices
from chat.providers.models import Connection, Preference


@dataclass(frozen=True, slots=True)
class Pick:
    endpoint: Endpoint | None = None
    usual: bool = False  # the server's default, which the small model may stand in for
    fallback: bool = False  # whether the server's fallback model may follow
    skipped: str = ""


def role_endpoint(name: str) -> Endpoint | None:
    choice = role(name)
    return server_endpoint(choice.provider, choice.model) if choice else None


def pick_on_server(choice: ModelChoice | None) -> Pick:
    if choice == READER:
        return Pick()
    if choice:
        return Pick(server_endpoint(choice.provider, choice.model), fallback=True)
    default = role_endpoint("default")
    return Pick(default, usual=True, fallback=True) if default else Pick()


def pick_for(user_id: int, choice: ModelChoice | None) -> Pick:
    preference = Preference.objects.filter(user=user_id).first() or Preference()
    if preference.provider == READER.provider:
        # She has said that no model is to get her chart, whatever a conversation chose before.
        return Pick()
    provider = choice.provider if choice else preference.provider
    if provider in ("", READER.provider):
        return pick_on_server(READER if provider else None)

    connection = None
    if any(each.name == provider for each in open_providers()):
        hers = Connection.objects.usable_by(user_id).filter(provider=provider)
        connection = hers.defer("listing").first()
    if choice in server_choices() and not (connection and choice.model == connection.model):
        agreed = preference.allow_fallback or not preference.provider
        return replace(pick_on_server(choice), fallback=agreed)

    model = choice.model if choice else connection.model if connection else ""
    endpoint = connection.endpoint(model) if connection else None
    if endpoint and model:
        return Pick(endpoint, fallback=preference.allow_fallback)
    withdrawn = choice and any(each.provider == provider for each in server_choices())
    skipped = "unknown_model" if endpoint or (withdrawn and not connection) else "bad_key"
    return Pick(fallback=preference.allow_fallback, skipped=skipped)
