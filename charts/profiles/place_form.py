"""Asking for a place, and the way that any doubt comes back as choices to click."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.conf import settings
from django.core import signing
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from charts.births.online import SearchUnavailable
from charts.births.place import Place, Problem
from charts.births.places import MAX_QUERY, parse_coordinates
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.language.wording import say
from charts.profiles import place_search
from charts.wording import coordinates, language

_SALT = "charts.place"


@dataclass(frozen=True, slots=True)
class Answer:
    """A button that fills in some fields and sends the form again, so no state is kept here."""

    label: str
    fills: Mapping[str, str]
    detail: str = ""

    @property
    def value(self) -> str:
        return urlencode(self.fills)


@dataclass(frozen=True, slots=True)
class Question:
    message: str
    answers: tuple[Answer, ...] = ()
    online: bool = False  # the answers are OpenStreetMap's, which must be credited


def place_fields(place: Place) -> dict[str, str]:
    """What the visible and the hidden field hold once this place is picked."""
    token = signing.Signer(salt=_SALT).sign_object(asdict(place))
    return {"place": _shown(place), "picked": token}


def place_answers(options: Iterable[Place], *, with_points: bool = False) -> tuple[Answer, ...]:
    """Coordinates are added where two places would otherwise read the same."""
    options = list(options)
    labels = [place.label for place in options]
    return tuple(
        Answer(
            place.label,
            place_fields(place),
            coordinates(place.lat, place.lon)
            if labels.count(place.label) > 1 or (with_points and place.point not in place.label)
            else "",
        )
        for place in options
    )


def _shown(place: Place) -> str:
    return " ".join(place.label[:MAX_QUERY].split()) or f"{place.lat:.4f}, {place.lon:.4f}"


def _rounded(point: tuple[float, float]) -> tuple[float, float]:
    return round(point[0], 2), round(point[1], 2)


class PlaceForm(forms.Form):
    """When valid, `chosen` is the Place. Render it with charts/_place_fields.html."""

    place = forms.CharField(
        label=gettext_lazy("Town or city"),
        max_length=MAX_QUERY,
        widget=forms.TextInput(
            {
                "placeholder": gettext_lazy("Start typing a town"),
                "autocomplete": "off",
                "spellcheck": "false",
                "data-suggest": reverse_lazy("charts:places"),
            }
        ),
    )
    picked = forms.CharField(required=False, widget=forms.HiddenInput({"data-picked": ""}))

    chosen: Place | None = None
    question: Question | None = None

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        place: Place | None = None,
        prefix: str | None = None,
    ) -> None:
        # A copy, since an answer is written into it.
        sent = None if data is None else {key: data[key] for key in data}
        super().__init__(sent, initial=place_fields(place) if place else {}, prefix=prefix)
        self.offers_online_search = place_search.is_offered()
        self.tile_url: str = settings.MAP_TILE_URL
        for name, value in parse_qsl(self._sent("answer"), keep_blank_values=True):
            self._fill(name, value)

    @property
    def answer_name(self) -> str:
        return self.add_prefix("answer")

    @property
    def search_name(self) -> str:
        return self.add_prefix("search_online")

    def clean(self) -> None:
        if self._sent("search_online"):
            # She is still filling the form in, so the other fields are not wrong yet.
            for name in set(self.errors) - {"place"}:
                del self.errors[name]
            if text := self.cleaned_data.get("place"):
                self._search_online(text)
        elif text := self.cleaned_data.get("place"):
            self.chosen = self._chosen(text)

    def ask(self, question: Question) -> None:
        self.question = question
        self.add_error(None, forms.ValidationError(question.message, code="question"))

    def _sent(self, name: str) -> str:
        return str(self.data.get(self.add_prefix(name)) or "")

    def _fill(self, name: str, value: str) -> None:
        self.data = {**self.data, self.add_prefix(name): value}

    def _chosen(self, text: str) -> Place | None:
        picked = self._picked()
        if picked and _shown(picked) == text:
            return picked
        try:
            point = parse_coordinates(text)
        except InvalidBirth:
            self.add_error("place", say("births.bad_coordinates", language(), typed=text))
            return None
        found = places().resolve(text)
        if isinstance(found, Problem):
            # A new name for a point of her own may only mend its spelling.
            is_own = picked and picked.id is None and point is None
            kept = replace(picked, name=text, written="") if picked and is_own else None
            self._ask_place(found, text, kept)
            return None
        if picked and point and found.point == picked.point and point == _rounded(point):
            # The label shows two decimals, and she has changed only the words around them.
            return replace(found, lat=picked.lat, lon=picked.lon)
        return found

    def _picked(self) -> Place | None:
        """The place that she last picked or saved. She may have typed over it since."""
        try:
            fields = signing.Signer(salt=_SALT).unsign_object(self.cleaned_data.get("picked", ""))
        except signing.BadSignature:
            return None
        return Place(**fields)

    def _ask_place(self, problem: Problem, text: str, kept: Place | None) -> None:
        if kept:
            message = _("Is it one of these? If not, add the state, or give the nearest town.")
            same = Answer(_("The same point, under this name"), place_fields(kept), kept.point)
            self.ask(Question(message, (*place_answers(problem.choices), same)))
        elif problem.status == "incomplete" and problem.typed:
            self.add_error("place", say("births.need_town", language(), typed=problem.typed))
        elif problem.doubt:
            message = say(f"births.{problem.doubt}", language(), typed=problem.typed)
            self.ask(Question(message, place_answers(problem.choices, with_points=True)))
        elif options := problem.choices or places().suggest(text, limit=5):
            message = _("Is it one of these? If not, add the state, or give the nearest town.")
            self.ask(Question(message, place_answers(options)))
        else:
            self.add_error("place", say("births.unknown_place", language(), typed=text))

    def _search_online(self, text: str) -> None:
        try:
            found = place_search.search(text)
        except place_search.SearchBusy:
            self.ask(Question(_("The online search is busy. Please try again in a moment.")))
        except SearchUnavailable:
            message = _("The online search isn't answering. The nearest town will do just as well.")
            self.ask(Question(message))
        else:
            message = (
                _("These were found online. Is it one of them?")
                if found
                else _("The online search found no such place. The nearest town will do.")
            )
            self.ask(Question(message, place_answers(found), online=True))
