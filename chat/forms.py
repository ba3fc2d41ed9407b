from django import forms
from django.core.validators import ProhibitNullCharactersValidator

from chat.models import Conversation


class QuestionForm(forms.Form):
    """Length is not checked here: an over-long message gets a refusal with a helpline."""

    text = forms.CharField()
    token = forms.RegexField(r"^[A-Za-z0-9_-]{8,64}\Z")

    # `accept` drops null characters, which paste in unseen.
    text.validators = [
        each for each in text.validators if not isinstance(each, ProhibitNullCharactersValidator)
    ]


class RenameForm(forms.ModelForm[Conversation]):
    class Meta:
        model = Conversation
        fields = ["title"]
