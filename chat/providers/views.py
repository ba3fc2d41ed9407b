"""The page where a user chooses who answers her, and keeps her own keys."""

from copy import copy

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from astroagent.accounts import limits
from astroagent.accounts.http import UserRequest
from astroagent.accounts.models import User
from chat.providers import allowance, health
from chat.providers.catalogue import PROVIDERS
from chat.providers.choice import READER, open_providers, role, server_choices
from chat.providers.forms import ConnectionForm, PreferenceForm
from chat.providers.keys import unseal
from chat.providers.models import Connection, Preference
from chat.providers.probe import probe

FAILURES = {
    "bad_key": gettext_lazy("%(provider)s did not accept the key. Check it and enter it again."),
    "no_credit": gettext_lazy("Your account with %(provider)s has no credit left."),
    "unknown_model": gettext_lazy("%(provider)s does not know that model. Pick one from the list."),
    "rate_limit": gettext_lazy("%(provider)s is limiting requests. Try again in a minute."),
    "unreachable": gettext_lazy("%(provider)s could not be reached, or gave no usable answer."),
    "cut_short": gettext_lazy("%(provider)s began to answer and then stopped."),
    "slow": gettext_lazy("%(provider)s was too slow to answer. Try again, or a smaller model."),
    "refused": gettext_lazy("%(provider)s refused the request. Try another model."),
    "not_in_plan": gettext_lazy("%(provider)s does not offer that model to your account."),
    "region": gettext_lazy("%(provider)s does not serve the region that this site runs in."),
    "overflow": gettext_lazy("%(provider)s gives that model too small a context."),
}
# These say nothing against her key or her model.
_PASSING = ("rate_limit", "unreachable", "cut_short", "slow")


@require_http_methods(["GET", "POST"])
def settings_page(request: UserRequest) -> HttpResponse:
    form = _preference_form(request, bound=request.method == "POST")
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("providers:settings")
    return _page(request, preference=form)


@sensitive_post_parameters()
@require_POST
def connect(request: UserRequest, provider: str) -> HttpResponse:
    """Save a key and a model and try them. Unless they are turned down, start to use them."""
    if provider not in (connections := _connections(request.user)):
        raise Http404
    form = ConnectionForm(request.POST, connections[provider])
    if not form.is_valid():
        return _page(request, failed=form)
    earlier = copy(form.connection)
    connection = form.save()
    failure = _test(request, connection)
    if failure and failure not in _PASSING:
        _put_back(request, earlier, connection, key_too=failure == "bad_key")
    elif connection.model and "test" not in request.POST:
        Preference.objects.update_or_create(user=request.user, defaults={"provider": provider})
        chosen = {"model": connection.model}
        messages.success(request, _("Saved. %(model)s will answer from now on.") % chosen)
    return redirect(reverse("providers:settings", query={"open": provider}))


@sensitive_post_parameters()
@require_POST
def remove(request: UserRequest, provider: str) -> HttpResponse:
    Connection.objects.filter(user=request.user, provider=provider).delete()
    # She chose this provider, so she is not handed to the site's without being asked.
    in_use = Preference.objects.filter(user=request.user, provider=provider)
    if in_use.update(provider=READER.provider):
        messages.success(request, _("Removed. The reader will answer until you choose again."))
    else:
        messages.success(request, _("Removed."))
    return redirect("providers:settings")


def _put_back(request: UserRequest, earlier: Connection, new: Connection, *, key_too: bool) -> None:
    """A slip must not cost her what she had: a provider shows a key only once."""
    kept = {"model": earlier.model, "window": earlier.window} if earlier.model else {}
    if key_too and unseal(earlier.sealed_key):
        kept["sealed_key"] = earlier.sealed_key
    if any(getattr(new, name) != value for name, value in kept.items()):
        Connection.objects.filter(pk=new.pk, sealed_key=new.sealed_key).update(**kept)
        messages.info(request, _("What you had saved before is kept."))


def _test(request: UserRequest, connection: Connection) -> str:
    """Tells her how it went, and returns the reason for any failure."""
    if not limits.allow("key_test", request.user.pk):
        messages.error(request, _("Saved, but not tested: please wait a few minutes first."))
        return ""
    endpoint = connection.endpoint(connection.model)
    assert endpoint, "the form requires a readable key"
    trial = probe(endpoint)
    if trial.listing:
        # She may have removed or replaced the key while we waited, so only this is written.
        window = trial.listing.get(connection.model, 0)
        Connection.objects.filter(pk=connection.pk).update(listing=trial.listing, window=window)
    names = {"provider": endpoint.provider.label, "model": endpoint.model}
    if trial.failure:
        messages.error(request, FAILURES[trial.failure] % names)
    elif endpoint.model:
        health.note_success(endpoint)
        messages.success(request, _("It works: %(model)s answered.") % names)
    else:
        messages.success(
            request, _("Saved, and %(provider)s answered. Now choose a model.") % names
        )
    return trial.failure


def _connections(user: User) -> dict[str, Connection]:
    """One for each provider that is open to her, saved or not."""
    saved = {each.provider: each for each in Connection.objects.usable_by(user.pk)}
    return {
        provider.name: saved.get(provider.name) or Connection(user=user, provider=provider.name)
        for provider in open_providers()
    }


def _preference_form(request: UserRequest, *, bound: bool = False) -> PreferenceForm:
    user = request.user
    preference = Preference.objects.filter(user=user).first() or Preference(user=user)
    ready = [each for each in _connections(user).values() if each.model]
    return PreferenceForm(request.POST if bound else None, preference, ready)


def _page(
    request: UserRequest,
    preference: PreferenceForm | None = None,
    failed: ConnectionForm | None = None,
) -> HttpResponse:
    forms = {name: ConnectionForm(None, each) for name, each in _connections(request.user).items()}
    if failed:
        forms[failed.provider.name] = failed
    site = dict.fromkeys(PROVIDERS[choice.provider].label for choice in server_choices())
    context = {
        "preference": preference or _preference_form(request),
        "connections": forms.values(),
        "open": failed.provider.name if failed else request.GET.get("open"),
        "site_providers": ", ".join(site) if role("default") else "",
        "turns_left": allowance.turns_left(request.user.pk),
    }
    return render(request, "providers/settings.html", context)
