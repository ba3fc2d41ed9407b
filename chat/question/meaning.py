"""What a message means, by the learned heads: its move, its matter and its concern."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from chat.question import labels
from chat.question.network import Likelihoods

_SURE_OF_A_CONCERN, _SURE_OF_TWO = 0.65, 0.9
_ANY_AREA = 0.25


@dataclass(frozen=True, slots=True)
class Meaning:
    moves: Likelihoods  # an act, or one kind of `talk` or `share`: "when", "talk.sum_up"
    matters: Likelihoods  # "job", "marriage"; empty for none
    concerns: Likelihoods = field(default_factory=dict)  # "laid_off", "dowry"; empty for none
    whose: Likelihoods = field(default_factory=dict)  # learnt as an aid to the other heads
    birth: Likelihoods = field(default_factory=dict)  # of labels.BIRTH

    @property
    def acts(self) -> dict[str, float]:
        return _grouped(self.moves, labels.ACT_OF)

    @property
    def areas(self) -> dict[str, float]:
        return _grouped(self.matters, labels.AREA_OF)

    @property
    def area(self) -> str:
        """The likeliest, if it names one and that is at all likely."""
        area, likelihood = next(iter(self.areas.items()))
        return area if area != labels.SAME and likelihood >= _ANY_AREA else ""

    @property
    def concern(self) -> str:
        """The likeliest, if it is sure enough to be answered in its own words."""
        (first, share), (second, next_share), *_ = (*self.concerns.items(), ("", 0), ("", 0))
        # Two that take nearly all between them are mostly near twins, and either will do.
        is_one_of_two = second and share >= 0.5 and share + next_share >= _SURE_OF_TWO
        return first if share >= _SURE_OF_A_CONCERN or is_one_of_two else ""

    def blended(self, other: "Meaning") -> "Meaning":
        """With another hearing of the same words."""
        names = (head.name for head in fields(self))
        return Meaning(*(_mean(getattr(self, name), getattr(other, name)) for name in names))

    def after(self, matter: str) -> "Meaning":
        """Staying on a matter and naming it again are one meaning, so their shares add up."""
        area, areas = labels.AREA_OF.get(matter), self.areas
        if not area or next(iter(areas)) in (area, labels.SAME):
            return self
        if areas[area] + areas[labels.SAME] <= max(areas.values()):
            return self
        matters = {**self.matters, labels.SAME: 0.0}
        matters[matter] = matters.get(matter, 0) + areas[labels.SAME]
        return replace(self, matters=dict(sorted(matters.items(), key=lambda pair: -pair[1])))


def _mean(one: Likelihoods, other: Likelihoods) -> Likelihoods:
    means = {label: (share + other[label]) / 2 for label, share in one.items()}
    return dict(sorted(means.items(), key=lambda pair: -pair[1]))


def _grouped(likelihoods: Mapping[str, float], groups: Mapping[str, str]) -> dict[str, float]:
    totals = dict.fromkeys(groups.values(), 0.0)
    for label, likelihood in likelihoods.items():
        totals[groups[label]] += likelihood
    return dict(sorted(totals.items(), key=lambda pair: -pair[1]))
