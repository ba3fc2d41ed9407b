from django import forms
from django.core.validators import (
    MaxValueValidator,
    MinValueValidator,
    ProhibitNullCharactersValidator,
)

from charts.person import RELATIONS
from charts.setting import FIRST_DAY, LAST_DAY
from chat.models import Conversation


class QuestionForm(forms.Form):
    """Length is not checked here: an over-long message gets a refusal with a helpline."""

    text = forms.CharField()
    token = forms.RegexField(r"^[A-Za-z0-9_-]{8,64}\Z")

    # `accept` drops null characters, which paste in unseen.
    text.validators = [
        each for each in text.validators if not isinstance(each, ProhibitNullCharactersValidator)
    ]


class PointerForm(forms.Form):
    key = forms.RegexField(r"^[a-z0-9_.]+\Z", max_length=100)
    date = forms.DateField(
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)],
    )
    item = forms.RegexField(r"^[\w.-]+\Z", max_length=200, required=False)


class PersonForm(forms.Form):
    name = forms.CharField(max_length=100, required=False)
    relation = forms.ChoiceField(choices=[(key, key) for key in RELATIONS], required=False)


class RenameForm(forms.ModelForm[Conversation]):
    class Meta:
        model = Conversation
        fields = ["title"]
