"""The Sade Satis and dhaiyas of a lifetime, for each sign that the Moon could be in."""

import datetime as dt
from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.language.wording import Wording
from charts.subjects import saturn
from charts.subjects.parts import Json, Life, Part, Stretch, Stretches, Text
from charts.subjects.sheet import Sheet

_LISTED_FOR = dt.timedelta(days=90 * 365.25)


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    yield Text(
        _(
            "Saturn passes over the Moon's sign and its two neighbours about once in thirty years, "
            "for everyone. Tradition reads it as a slower season of growing up."
        )
    )
    by_sign = dict(sheet.by(lambda given: given.chart.moon.sign))
    for sign, narrowed in by_sign.items():
        if len(by_sign) > 1:
            yield Text(_("If the Moon is in %(sign)s") % {"sign": words.sign(sign)}, "heading")
        yield from _seasons(narrowed, words)


def json(sheet: Sheet) -> Json:
    """A chart's JSON holds nothing that changes from day to day."""
    return {}


def _seasons(sheet: Sheet, words: Wording) -> Iterator[Part]:
    life = Life(sheet, words)

    def passages(name: str, start: dt.datetime, end: dt.datetime) -> Iterator[Stretch]:
        for passage in saturn.phases(sheet, name, start, end).one:
            stays = (stay for stay in passage.value if stay.end > life.born)
            phases = (life.stretch(words.term(stay.value), stay) for stay in stays)
            yield life.stretch(words.say("saturn.title"), passage, phases)

    phase = saturn.phase(sheet).known
    today = passages(phase, life.now, life.now) if phase else ()
    if now := next((stay for each in today for stay in each.parts if stay.current), None):
        said = _("Running now: %(phase)s, %(dates)s.") % {"phase": now.name, "dates": now.dates}
    else:
        said = _("Neither Sade Sati nor dhaiya is running now.")
    lifetime = (life.born, life.born + _LISTED_FOR)
    dhaiyas = [phase for each in passages("dhaiya", *lifetime) for phase in each.parts]
    yield Text(said, "notice")
    yield Stretches(list(passages("sade_sati", *lifetime)))
    yield Stretches(dhaiyas, _("Dhaiya, the shorter spells of two and a half years"))
