"""The almanac at birth. Sunrise is on the clock of the birthplace."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.jyotish.panchang import LunarMonth
from charts.jyotish.terms import Graha
from charts.language.wording import Wording
from charts.subjects import birth_panchang, placements
from charts.subjects.parts import Fact, Facts, Json, Part, cell
from charts.subjects.sheet import Sheet, Value


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    vara, sunrise = birth_panchang.vara(sheet), birth_panchang.sunrise(sheet).known
    days = [(_("Weekday"), _("by the calendar"), birth_panchang.weekday(sheet), "vara")]
    if vara.is_known:
        days.append((_("Vara"), _("the day from sunrise"), vara, "vara"))
    limbs = [
        (_("Tithi"), _("lunar day"), birth_panchang.tithi(sheet), "tithi"),
        (_("Yoga"), _("Sun and Moon joined"), birth_panchang.yoga(sheet), "nitya_yoga"),
        (_("Karana"), _("half a lunar day"), birth_panchang.karana(sheet), "karana"),
    ]
    facts = [Fact(term, means, cell(words, it, kind)) for term, means, it, kind in days + limbs]
    rose = Fact(_("Sunrise"), "", words.time(sunrise.time()) if sunrise else _("None that day"))
    yield Facts([*facts, month_fact(birth_panchang.month(sheet), words), rose], "facts brief")


def month_fact(month: Value[LunarMonth], words: Wording) -> Fact:
    """The lunar month by both reckonings. A day of birth may straddle two."""

    def named(number: int, adhika: bool) -> str:
        name = words.lunar_month(number)
        return _("Adhika (extra) %(month)s") % {"month": name} if adhika else name

    amanta = cell(words, month.map(lambda each: named(each.amanta, each.adhika)))
    purnimanta = cell(words, month.map(lambda each: named(each.purnimanta, each.adhika)))
    if amanta == purnimanta:
        return Fact(_("Masa"), _("lunar month"), amanta, _("by both reckonings"))
    detail = _("ending at new moon (amanta); %(month)s if it ends at full moon (purnimanta)")
    return Fact(_("Masa"), _("lunar month"), amanta, detail % {"month": purnimanta})


def json(sheet: Sheet) -> Json:
    sunrise = birth_panchang.sunrise(sheet).known
    almanac = {
        "vara": birth_panchang.vara(sheet).known,
        "tithi": birth_panchang.tithi(sheet).known,
        "nakshatra": placements.nakshatra(sheet, Graha.MOON).known,
        "yoga": birth_panchang.yoga(sheet).known,
        "karana": birth_panchang.karana(sheet).known,
        "sunrise": sunrise and f"{sunrise:%H:%M:%S}",
    }
    return {"panchang": almanac}
