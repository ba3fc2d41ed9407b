from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm, UserCreationForm
from django.core.exceptions import ValidationError
from django.core.mail import get_connection, send_mail
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from astroagent.accounts import limits
from astroagent.accounts.merging import MergingForm
from astroagent.accounts.models import User

TOO_MANY = _("That was a lot of attempts. Please wait a few minutes and try again.")


def _password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})
    return forms.CharField(label=_("Your password"), strip=False, widget=widget, **options)


def _confirm(user: User, password: str) -> None:
    if not limits.allow("login", user.pk):
        raise ValidationError({"password": TOO_MANY})
    if not user.check_password(password):
        raise ValidationError({"password": _("That is not your password.")})


class SignupForm(UserCreationForm[User]):
    adult = forms.BooleanField(
        label=_("I am 18 or over"),
        error_messages={"required": _("AstroAgent is for people aged 18 or over.")},
    )

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": _("Letters and digits, with no spaces. It need not be your real name."),
            "email": _("Optional. Used only to reset your password."),
        }

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        if not settings.CAN_SEND_EMAIL:
            del self.fields["email"]


class LoginForm(AuthenticationForm):
    """Limits attempts on each account from each address, and from each address in all."""

    def clean(self) -> dict[str, object]:
        username = self.cleaned_data.get("username", "")
        address = limits.address_of(self.request) if self.request else ""
        within = limits.allow("login", (address, username.casefold()))
        if not (within and limits.allow("login_address", address)):
            raise ValidationError(TOO_MANY, code="rate")
        # Phones capitalise the first letter, and sign-up keeps names unique whatever their case.
        if user := User.objects.filter(username__iexact=username).first():
            self.cleaned_data["username"] = user.username
        return super().clean()


class ResetForm(PasswordResetForm):
    """Raises OSError if the mail cannot be sent, where Django's form would only log that."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Opened for any address, so that a mail server's outage does not show who has an account.
        with get_connection() as self.connection:
            super().save(*args, **kwargs)

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject = "".join(render_to_string(subject_template_name, context).splitlines())
        body = render_to_string(email_template_name, context)
        send_mail(subject, body, from_email, [to_email], connection=self.connection)


class PreferencesForm(MergingForm[User]):
    """Whoever sets the reset address can take the account, so that needs the password."""

    password = _password_field(required=False, help_text=_("Needed only to change the address."))

    class Meta:
        model = User
        fields = ["language", "country", "chart_style", "email"]
        help_texts = {"email": SignupForm.Meta.help_texts["email"]}

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("email", self.instance.email) != self.instance.email:
            if not (password := cleaned.get("password")):
                raise ValidationError({"password": _("Enter your password to change the address.")})
            _confirm(self.instance, password)
        return cleaned


class DeleteAccountForm(forms.Form):
    password = _password_field()

    def __init__(self, user: User, data: dict[str, str] | None) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        if password := self.cleaned_data.get("password"):
            _confirm(self.user, password)
