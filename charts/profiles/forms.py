"""What a profile holds besides the birth: its conventions, notes, name and readers."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from astroagent.accounts import limits
from astroagent.accounts.merging import MergingForm
from astroagent.accounts.models import User
from charts.jyotish.options import Ayanamsa, Bindus, DashaYear, Karakas, Node
from charts.models import Profile
from charts.wording import birth_line, words


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


class NotesField(forms.CharField):
    def to_python(self, value: object) -> str:
        # A browser counts a line break as one character, then sends it as two.
        return unicodedata.normalize("NFC", (super().to_python(value) or "").replace("\r\n", "\n"))


def _named(values: Iterable[str]) -> Callable[[], list[tuple[str, str]]]:
    return lambda: [(str(value), words().term(value)) for value in values]


class NotesForm(MergingForm[Profile]):
    class Meta:
        model = Profile
        fields = ["notes"]
        field_classes = {"notes": NotesField}
        widgets = {"notes": forms.Textarea({"rows": 4})}
        help_texts = {
            "notes": _("Only you see these. They are never shared, printed or read in chat.")
        }

    def worth(self, name: str, stored: Any) -> str:
        return birth_line(stored) if name == "birth" else stored if name == "notes" else ""


class DetailsForm(NotesForm):
    """Goes with a BirthForm on the page that adds or edits a profile."""

    edited_beside = ("name", "birth")

    is_self = forms.BooleanField(label=_("This is my own chart"), required=False)
    ayanamsa = forms.ChoiceField(
        label=_("Ayanamsa"),
        help_text=_("Where the zodiac starts. Most Indian almanacs use Lahiri."),
        choices=_named(Ayanamsa),
    )
    node = forms.ChoiceField(
        label=_("Rahu and Ketu"),
        help_text=_("The true node can be up to two degrees from the mean one."),
        choices=_named(Node),
    )
    dasha_year = forms.ChoiceField(
        label=_("Dasha year"),
        help_text=_("The length of a year when life periods are dated."),
        choices=_named(DashaYear),
    )
    karakas = forms.ChoiceField(
        label=_("Jaimini karakas"),
        help_text=_("The scheme of eight adds Rahu, and a karaka for the father."),
        choices=_named(Karakas),
        required=False,
    )
    bindus = forms.ChoiceField(
        label=_("Ashtakavarga"),
        help_text=_("Jagannatha Hora gives the Moon and Venus their points in other places."),
        choices=_named(Bindus),
        required=False,
    )

    class Meta(NotesForm.Meta):
        fields = ["is_self", "notes", "ayanamsa", "node", "dasha_year", "karakas", "bindus"]

    def clean_karakas(self) -> str:
        return self.cleaned_data["karakas"] or self.instance.karakas

    def clean_bindus(self) -> str:
        return self.cleaned_data["bindus"] or self.instance.bindus


class RenameForm(forms.ModelForm[Profile]):
    class Meta:
        model = Profile
        fields = ["name"]

    def clean_name(self) -> str:
        return tidy_name(self.cleaned_data["name"])


class ShareForm(forms.Form):
    """When valid, `reader` is the account that was named."""

    username = forms.CharField(
        label=_("Their username"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    reader: User

    def __init__(self, owner: User, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_username(self) -> str:
        username: str = User.normalize_username(self.cleaned_data["username"])
        # Misses count too, so that this cannot be used to list who has an account.
        if not limits.allow("share", self.owner.pk):
            raise forms.ValidationError(
                _("That was a lot of sharing. Please try again in an hour.")
            )
        reader = User.objects.filter(username__iexact=username, is_active=True).first()
        if reader is None:
            raise forms.ValidationError(_("No account has that username. Check the spelling."))
        if reader == self.owner:
            raise forms.ValidationError(_("That is your own account."))
        self.reader = reader
        return username
