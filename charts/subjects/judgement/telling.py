"""A reason in words: a fact that the gate can check, and what it means for the area."""

from dataclasses import dataclass

from charts.jyotish.terms import Sign
from charts.language.wording import Wording
from charts.subjects.judgement.areas import ALL_AREAS, Reason
from charts.subjects.judgement.seasons import middle_of, month_after, slow_signs
from charts.subjects.sheet import Sheet

# Kinds whose meaning is what that very graha does to that very area.
_BY_GRAHA = ("occupant", "aspect", "dignity", "combust", "vargottama", "karaka_house")


@dataclass(frozen=True, slots=True)
class Teller:
    """Clauses are in lower case, with no stop."""

    sheet: Sheet
    wording: Wording
    area: str
    name: str = ""  # for the area, where its usual one would not fit

    def told(self, reason: Reason) -> str:
        return self._say("told", fact=self.fact(reason), meaning=self.meaning(reason))

    def fact(self, reason: Reason) -> str:
        if reason.kind == "running":
            return self.period(reason)
        fact = self.tie(reason)
        return self._say("both", period=self.period(reason), tie=fact) if reason.level else fact

    def tie(self, reason: Reason) -> str:
        """The fact alone, without the period in which it counts."""
        area = ALL_AREAS[self.area]
        role, _, kind = reason.kind.partition("_")
        if role not in ("lord", "karaka"):
            role, kind = "graha", reason.kind
        values = {
            "graha": reason.graha,
            "detail": reason.detail,
            "life": self.life,
            "karaka": area.karakas[0],
            "varga": area.varga,
            "house": reason.house,
            "of": reason.of,
            "place": self.place(reason.house),
            "judged": self.place(reason.of),
        }
        if kind in ("varga", "jupiter_on_karaka"):
            values["detail"] = Sign(int(reason.detail))
        is_lord_from_moon = role == "lord" and not self._is_timed
        who = self._say(f"who.{'moon_lord' if is_lord_from_moon else role}", **values)
        name = reason.detail if kind == "dignity" else kind.removesuffix("_ally")
        return self._say(f"fact.{name}", who=who, when=self._when(reason), **values)

    def period(self, reason: Reason) -> str:
        period, now = reason.period, self.sheet.setting.now
        if period is None:
            return self._say("period.untimed", graha=reason.graha, month=reason.month)
        tense = "past" if period.end <= now else "future" if period.start > now else "now"
        return self._say(f"period.{tense}", it=period)

    def meaning(self, reason: Reason) -> str:
        side = "helps" if reason.weight > 0 else "strains"
        within = ALL_AREAS[self.area].within
        if reason.level and reason.kind in ("dignity", "house"):
            key = f"means.period_{side}"
        elif reason.kind.endswith(_BY_GRAHA):
            key = f"{side}.{within}.{reason.graha}"
            key = (
                key if f"judgement.{key}" in self.wording.messages else f"{side}.any.{reason.graha}"
            )
        elif reason.kind == "lord_house":
            key = f"through.{reason.house}{'' if reason.weight > 0 else '_hard'}"
        elif reason.kind in ("varga", "points", "shadbala"):
            key = f"means.{reason.kind}_{side}"
        else:
            key = f"means.{reason.kind}"
        return self._say(key, life=self.life)

    @property
    def life(self) -> str:
        """The area as a noun: "work"."""
        return self.name or self._say(f"life.{self.area}")

    @property
    def _is_timed(self) -> bool:
        return self.sheet.people[0].birth.time is not None

    def place(self, house: int | None) -> str:
        key = "place.house" if self._is_timed else "place.from_moon"
        return self._say(key, house=house) if house else ""

    def _when(self, reason: Reason) -> str:
        setting = self.sheet.setting
        if reason.month is None:
            return ""
        if reason.month == month_after(setting.today, 0):
            now = slow_signs(setting.now, setting.options)
            if now == slow_signs(middle_of(reason.month), setting.options):
                return self._say("now")
        return self._say("when", month=reason.month)

    def _say(self, key: str, /, **values: object) -> str:
        return self.wording.say(f"judgement.{key}", **values)
