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
from charts.births.places import MAX_QUERY, parse_coordinates, place_at
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.language.wording import say
from charts.profiles import place_search
from charts.wording import coordinates, language

NEAR_KM = 30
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


def place_answers(options: Iterable[Place]) -> tuple[Answer, ...]:
    """Coordinates are added where two places would otherwise read the same."""
    options = list(options)
    labels = [place.label for place in options]
    return tuple(
        Answer(
            place.label,
            place_fields(place),
            coordinates(place.lat, place.lon) if labels.count(place.label) > 1 else "",
        )
        for place in options
    )


def _shown(place: Place) -> str:
    return " ".join(place.label[:MAX_QUERY].split()) or f"{place.lat:.4f}, {place.lon:.4f}"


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
            self.chosen = self._picked(text) or self._look_up(text)

    def ask(self, question: Question) -> None:
        self.question = question
        self.add_error(None, forms.ValidationError(question.message, code="question"))

    def _sent(self, name: str) -> str:
        return str(self.data.get(self.add_prefix(name)) or "")

    def _fill(self, name: str, value: str) -> None:
        self.data = {**self.data, self.add_prefix(name): value}

    def _picked(self, text: str) -> Place | None:
        """The place that she picked, unless she has typed over it since."""
        try:
            fields = signing.Signer(salt=_SALT).unsign_object(self.cleaned_data.get("picked", ""))
        except signing.BadSignature:
            return None
        place = Place(**fields)
        return place if _shown(place) == text else None

    def _look_up(self, text: str) -> Place | None:
        try:
            if point := parse_coordinates(text):
                return _pinned(*point)
        except InvalidBirth:
            self.add_error("place", say("births.bad_coordinates", language(), typed=text))
            return None
        found = places().resolve(text)
        if isinstance(found, Problem):
            self._ask_place(found, text)
            return None
        return found

    def _ask_place(self, problem: Problem, text: str) -> None:
        if problem.status == "incomplete" and problem.typed:
            self.add_error("place", say("births.need_town", language(), typed=problem.typed))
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


def _pinned(lat: float, lon: float) -> Place:
    """Exactly this point. Naming a town nearby lets her notice a slip in the numbers."""
    point, town = place_at(lat, lon), places().nearest(lat, lon)
    if town is None or town.km_from(lat, lon) > NEAR_KM:
        return point
    name = _("%(point)s, near %(town)s") % {"point": point.name, "town": town.name}
    return replace(point, name=name)
