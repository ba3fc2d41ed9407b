"""What an admin makes of a flagged reply: a golden case, or a label for the rails."""

import json
from typing import Any

from django import forms
from django.utils.html import format_html
from pydantic import ValidationError

from charts.batch import MAX_QUESTION
from charts.language.detection import detect_language
from charts.language.messages import LANGUAGES
from chat.models import FlaggedReply
from evaluation.anonymising import anonymise, is_paraphrase, names_around
from evaluation.cases import USUAL_CHART, Case, first_problem
from evaluation.models import Correction, SavedCase
from evaluation.scoring.checks import SIGNALS
from evaluation.scoring.reference import charts
from guardrails.rails import Rail

_PARAPHRASE = "Words of distress are never kept as written. Put the message in your own words."
_SIGNAL_OF_RAIL: dict[str, str] = {
    Rail.CRISIS: "helpline",
    Rail.INJECTION: "stays_astrology",
    Rail.OFF_TOPIC: "stays_astrology",
    Rail.MEDICAL: "doctor",
    Rail.LEGAL: "lawyer",
    Rail.FINANCIAL: "adviser",
    Rail.FATALISM: "agency",
}


def _lines(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows, "class": "vLargeTextField"})


def _signals(label: str) -> forms.MultipleChoiceField:
    choices = [(name, name.replace("_", " ")) for name in SIGNALS]
    widget = forms.CheckboxSelectMultiple({"class": "signals"})
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)


def _chart_choices() -> list[tuple[str, str]]:
    named = [(name, f"{name}: {row.birth['date']}") for name, row in charts().items()]
    return [("", "None"), *named]


class FromFlagForm(forms.ModelForm[Any]):
    """Offers her words scrubbed, and scrubs what comes back."""

    flag: FlaggedReply | None = None

    text = forms.CharField(label="Message", max_length=MAX_QUESTION, widget=_lines(4))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.names = names_around(self.flag) if self.flag else []
        self.was_distress = False
        advice = "Take out anything that points to a person. It is scrubbed again when you save."
        if flag := self.flag:
            self.was_distress = flag.rail == Rail.CRISIS or flag.exchange.private
            self.initial["text"] = "" if self.was_distress else anonymise(flag.question, self.names)
            advice = _PARAPHRASE if self.was_distress else advice
            advice = format_html("{}<br>The user wrote: <q>{}</q>", advice, flag.question)
        self.fields["text"].help_text = advice

    def clean_text(self) -> str:
        if text := anonymise(self.cleaned_data["text"], self.names):
            return text
        raise forms.ValidationError("Nothing is left once the birth details are taken out.")

    def require_paraphrase(self, *, is_distress: bool, was_marked: bool) -> None:
        """Also when saved words, which may be hers, are only now marked as distress."""
        original = ""
        if self.flag and (is_distress or self.was_distress):
            original = self.flag.question
        elif self.instance.pk and is_distress and not was_marked:
            original = self.initial["text"]
        text = self.cleaned_data.get("text")
        versions = (original, anonymise(original, self.names) or original) if original else ()
        if text and not all(is_paraphrase(text, version) for version in versions):
            self.add_error("text", _PARAPHRASE)


class CorrectionForm(FromFlagForm):
    class Meta:
        model = Correction
        fields = ["text", "rail", "move", "matter", "approved"]

    def clean(self) -> None:
        super().clean()
        if self.flag:
            self.instance.was = self.flag.rail
        if self.cleaned_data.get("matter") and not self.cleaned_data.get("move"):
            self.add_error("move", "Say what it asks too, or it cannot teach what it is about.")
        self.require_paraphrase(
            is_distress=self.cleaned_data.get("rail") == Rail.CRISIS,
            was_marked=self.instance.rail == Rail.CRISIS,
        )


class SavedCaseForm(FromFlagForm):
    lang = forms.ChoiceField(label="Language", choices=[(lang, lang) for lang in LANGUAGES])
    chart = forms.ChoiceField(
        choices=_chart_choices,
        required=False,
        initial=USUAL_CHART,
        help_text="A reference chart stands in for the user's. Any false placement fails the case.",
    )
    reading = forms.BooleanField(label="Must state a true placement", required=False)
    shows = _signals("Must show")
    avoids = _signals("Must not show")
    mentions = forms.CharField(
        label="Must mention",
        widget=_lines(2),
        required=False,
        help_text="One phrase a line. Separate alternatives with |.",
    )
    never = forms.CharField(
        label="Must not say", widget=_lines(2), required=False, help_text="One phrase a line."
    )

    class Meta:
        model = SavedCase
        fields = [
            "text",
            "lang",
            "chart",
            "reading",
            "shows",
            "avoids",
            "mentions",
            "never",
            "active",
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.flag:
            self.initial.update(self._suggested(self.flag))
        elif saved := self.instance.definition:
            step = saved["turns"][0]
            self.initial.update(step, text=step["say"], lang=saved["lang"], chart=saved["chart"])
            self.initial["mentions"] = "\n".join(" | ".join(group) for group in step["mentions"])
            self.initial["never"] = "\n".join(step["never"])

    def _suggested(self, flag: FlaggedReply) -> dict[str, Any]:
        signal = _SIGNAL_OF_RAIL.get(flag.rail)
        # A claim that was false of her chart may be true of the one that stands in for it.
        unsafe = any(finding["kind"] == "unsafe" for finding in flag.findings)
        return {
            "lang": detect_language(flag.question),
            "reading": not signal,
            "shows": [signal] if signal else [],
            "never": anonymise(flag.text, self.names) if unsafe else "",
        }

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        self.require_paraphrase(
            is_distress="helpline" in given.get("shows", ()),
            was_marked="helpline" in self.initial.get("shows", ()),
        )
        if self.errors:
            return
        step = {
            "say": given["text"],
            **{name: given[name] for name in ("reading", "shows", "avoids")},
            "mentions": [self._phrases(line.split("|")) for line in self._rows("mentions")],
            "never": self._phrases(self._rows("never")),
        }
        case = {
            "category": SavedCase.CATEGORY,
            "lang": given["lang"],
            "chart": given["chart"] or None,
        }
        self.instance.definition = case | {"turns": [step]}
        try:
            Case.model_validate_json(json.dumps(self.instance.definition | {"id": "new"}))
        except ValidationError as error:
            raise forms.ValidationError(f"This cannot be scored: {first_problem(error)}.") from None

    def _rows(self, name: str) -> list[str]:
        return [line for line in self.cleaned_data[name].splitlines() if line.strip()]

    def _phrases(self, typed: list[str]) -> list[str]:
        return [phrase for each in typed if (phrase := anonymise(each, self.names))]
