import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_variables

from astroagent.accounts.merging import MergingForm
from chat.providers.catalogue import PROVIDERS
from chat.providers.choice import MODEL_NAME, READER, ModelChoice, role
from chat.providers.keys import seal, unseal
from chat.providers.models import Connection, Preference

# What a copy from a web page, a chat app or a .env file leaves round a value.
_WRAPPING = " \t\r\n\"'“”‘’`\u00a0\u200b\u200e\ufeff"
_LIKE_A_KEY = re.compile(r"(?:sk-|AIza)[\w-]{20}")


class PastedField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").strip(_WRAPPING)


class PreferenceForm(MergingForm[Preference]):
    provider = forms.ChoiceField(label=gettext_lazy("Who answers"), required=False)

    class Meta:
        model = Preference
        fields = ["provider", "allow_fallback"]
        labels = {
            "allow_fallback": gettext_lazy("If my own provider fails, use this site's backup model")
        }

    def __init__(
        self, data: Mapping[str, Any] | None, instance: Preference, ready: list[Connection]
    ) -> None:
        super().__init__(data, instance=instance)
        site = _("This site's default: the reader")
        if default := role("default"):
            site = _("This site's model: %(model)s") % {"model": default.title}
        own = [(each.provider, ModelChoice(each.provider, each.model).title) for each in ready]
        choices = [("", site), *own, (READER.provider, _("The reader only"))]
        self.fields["provider"].choices = choices  # type: ignore[attr-defined]
        if fallback := role("fallback"):
            self.fields["allow_fallback"].help_text = _(
                "Your conversation would then also be sent to %(provider)s."
                " Otherwise the reader answers."
            ) % {"provider": PROVIDERS[fallback.provider].label}
        else:
            del self.fields["allow_fallback"]


class ConnectionForm(forms.Form):
    key = PastedField(
        label=gettext_lazy("API key"),
        required=False,
        max_length=500,
        validators=[
            RegexValidator(
                r"\A[!-~]+\Z", gettext_lazy("A key has no spaces or accents. Copy it again.")
            )
        ],
        # A browser ignores "off" here, and would fill in her password for this site.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    model = PastedField(
        label=gettext_lazy("Model"),
        required=False,
        max_length=150,
        validators=[
            RegexValidator(MODEL_NAME, gettext_lazy("A model's name has no spaces or accents."))
        ],
        help_text=gettext_lazy("Type its name, or test first and then pick from the list."),
    )

    def __init__(self, data: Mapping[str, Any] | None, connection: Connection) -> None:
        name = connection.provider
        super().__init__(data, auto_id=f"{name}_%s", initial={"model": connection.model})
        self.connection, self.provider = connection, PROVIDERS[name]
        self.has_key = bool(unseal(connection.sealed_key))
        self.fields["model"].widget.attrs |= {
            "list": f"{name}_models",
            "autocomplete": "off",
            "autocapitalize": "none",
            "spellcheck": "false",
        }
        if not self.provider.key_setting:
            del self.fields["key"]
        elif self.has_key:
            self.fields["key"].help_text = _("A key is saved. Leave this empty to keep it.")
        else:
            self.fields["key"].required = True
            self.fields["key"].help_text = (
                _("Your saved key can no longer be read. Please enter it again.")
                if connection.sealed_key
                else _("It is stored encrypted, and never shown again.")
            )

    @property
    def listed_models(self) -> list[str]:
        return sorted(self.connection.listing)

    @sensitive_variables()
    def clean_model(self) -> str:
        """A model's name is shown and logged, so a key pasted here by mistake must not stay."""
        model: str = self.cleaned_data["model"]
        keys = (self.cleaned_data.get("key"), unseal(self.connection.sealed_key))
        if model and (model in keys or _LIKE_A_KEY.match(model)):
            self.data = {}
            raise forms.ValidationError(_("That looks like a key. This box is for a model's name."))
        return model

    @sensitive_variables()
    def save(self) -> Connection:
        connection = self.connection
        if key := self.cleaned_data.get("key"):
            connection.sealed_key = seal(key)
        connection.model = self.cleaned_data["model"] or connection.model
        connection.window = connection.listing.get(connection.model, 0)
        connection.save()
        return connection
