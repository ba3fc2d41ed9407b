"""Forms that may have stood open while the same thing was changed in another tab."""

from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.db.models import Model
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

M = TypeVar("M", bound=Model)


class MergingForm(forms.ModelForm[M]):
    """Saves only what she changed on the page, and asks before it replaces newer writing."""

    # A fingerprint of each value as it stood when the page was drawn.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    # Attributes that another form on the same page edits, and hands to `merge`.
    edited_beside: tuple[str, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = (*(self._meta.fields or ()), *(self.edited_beside if self.instance.pk else ()))
        self._stored = {name: getattr(self.instance, name) for name in names}
        now = {name: _fingerprint(value) for name, value in self._stored.items()}
        self.initial["seen"] = urlencode(now)
        self._seen = now | dict(parse_qsl(self.data.get("seen", "")))

    def clean(self) -> dict[str, Any]:
        for name in self._stored.keys() & self.cleaned_data.keys():
            self.cleaned_data[name] = self.merge(name, self.cleaned_data[name])
        super().clean()
        return self.cleaned_data

    def merge(self, name: str, posted: Any) -> Any:
        """The value to store. Where both she and another tab changed it, that may be an error."""
        if name not in self._stored:
            return posted
        stored, seen = self._stored[name], self._seen[name]
        if _fingerprint(posted) == seen:
            return stored
        if _fingerprint(stored) != seen and stored != posted and (now := self.worth(name, stored)):
            message = _("This was changed in another tab to: “%(now)s”. Save again to replace it.")
            self.add_error(None, message % {"now": now})
            self._seen[name] = _fingerprint(stored)
            self.data = {**dict(self.data.items()), "seen": urlencode(self._seen)}
        return posted

    def worth(self, name: str, stored: Any) -> str:
        """A newer value in words, if it is worth asking before replacing it."""
        return ""


def _fingerprint(value: object) -> str:
    return salted_hmac("seen", repr(value)).hexdigest()[:12]
