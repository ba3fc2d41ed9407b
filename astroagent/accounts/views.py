import logging
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm
from django.core.mail import send_mail
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse_lazy
from django.utils import translation
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from astroagent.accounts import limits
from astroagent.accounts.forms import (
    TOO_MANY,
    DeleteAccountForm,
    PreferencesForm,
    ResetForm,
    SignupForm,
)
from astroagent.accounts.http import UserRequest
from astroagent.accounts.models import User

logger = logging.getLogger(__name__)


@login_not_required
def signup(request: HttpRequest) -> HttpResponse:
    form = SignupForm(request.POST or None)
    if form.is_valid():
        if limits.allow("signup", limits.address_of(request)):
            form.instance.language = translation.get_language()
            auth.login(request, form.save())
            return redirect(settings.LOGIN_REDIRECT_URL)
        form.add_error(None, TOO_MANY)
    return render(request, "accounts/signup.html", {"form": form})


def preferences(request: UserRequest) -> HttpResponse:
    user, old_address = request.user, request.user.email
    form = PreferencesForm(request.POST or None, instance=user)
    if form.is_valid():
        user.save(update_fields=form.Meta.fields)
        with translation.override(user.language or None):
            if old_address not in ("", user.email) and settings.CAN_SEND_EMAIL:
                _tell_of_new_address(user, old_address)
            messages.success(request, _("Your settings are saved."))
        return redirect("account")
    return render(request, "accounts/preferences.html", {"form": form})


def _tell_of_new_address(user: User, old_address: str) -> None:
    body = render_to_string("accounts/address_changed_email.txt", {"user": user})
    try:
        send_mail(_("Your AstroAgent reset address was changed"), body, None, [old_address])
    except OSError as error:
        logger.error("An old address could not be told of a change: %s", type(error).__name__)


def change_password(request: UserRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_bound and not limits.allow("login", request.user.pk):
        form = PasswordChangeForm(request.user)
        messages.error(request, TOO_MANY)
    elif form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    return render(request, "accounts/password_change.html", {"form": form})


def delete(request: UserRequest) -> HttpResponseBase:
    user = request.user
    form = DeleteAccountForm(user, request.POST.dict() or None)
    if form.is_valid():
        auth.logout(request)
        user.delete()
        messages.success(request, _("Your account and everything in it have been deleted."))
        return _forgetting_drafts(redirect("front"))
    return render(request, "accounts/delete.html", {"form": form})


@login_not_required
def logout(request: HttpRequest) -> HttpResponseBase:
    response = auth_views.LogoutView.as_view()(request)
    return _forgetting_drafts(response) if request.method == "POST" else response


def _forgetting_drafts(response: HttpResponseBase) -> HttpResponseBase:
    """Unsent messages are kept in the browser, and phones are often shared."""
    response["Clear-Site-Data"] = '"storage"'
    return response


class Login(auth_views.LoginView):
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(can_reset=settings.CAN_SEND_EMAIL, **kwargs)


@method_decorator(login_not_required, name="dispatch")
class PasswordReset(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/password_reset_email.txt"
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CAN_SEND_EMAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        senders = (limits.address_of(self.request), form.cleaned_data["email"].casefold())
        if not all(limits.allow("reset", sender) for sender in senders):
            form.add_error(None, TOO_MANY)
            return self.form_invalid(form)
        try:
            response = super().form_valid(form)
        except OSError as error:
            logger.error("A reset link could not be mailed: %s", type(error).__name__)
            form.add_error(None, _("We could not send mail just now. Please try again later."))
            return self.form_invalid(form)
        messages.info(self.request, _("If that address has an account, a link is on its way."))
        return response
