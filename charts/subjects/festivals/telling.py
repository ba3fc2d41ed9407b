"""An observance or an eclipse in words, for the calendar page, its export and both voices."""

from collections.abc import Iterable, Iterator

from charts.jyotish.almanac.eclipses import Eclipse
from charts.jyotish.almanac.observances import EKADASHIS, Observance
from charts.jyotish.terms import Sign
from charts.language.wording import Wording, capitalised
from charts.subjects.festivals import Kept

# A monthly fast goes unlisted where it only repeats one of these.
_REPEATS = {
    "ekadashi_vaishnava": ("ekadashi",),
    "darsha_amavasya": ("amavasya", "mahalaya"),
    "amavasya": ("mauni_amavasya",),
    "sankranti": ("makar_sankranti",),
    "sankashti": ("karva_chauth", "sakat_chauth"),
    "vinayaka_chaturthi": ("ganesh_chaturthi",),
    "masik_shivaratri": ("maha_shivaratri",),
}


def distinct(found: Iterable[Kept]) -> list[Kept]:
    found = list(found)
    dated = {(each.observance.key, each.date) for each in found}
    return [
        each
        for each in found
        if dated.isdisjoint((key, each.date) for key in _REPEATS.get(each.observance.key, ()))
    ]


def name(words: Wording, it: Observance) -> str:
    if it.key in EKADASHIS:
        return words.say(f"festivals.named.{it.key}", number=it.ekadashi)
    if it.key == "sankranti":
        return words.say("festivals.named.sankranti", number=it.span.value)
    return words.say(f"festivals.date.{it.key}.label")


def title(named: str) -> str:
    """A name as it heads a line, without the article that it has in a sentence."""
    return capitalised(named.removeprefix("the "))


def times(words: Wording, it: Kept) -> Iterator[str]:
    """Clauses: the hours that those who keep it wait for."""
    custom = it.observance.custom
    if it.moonrise:
        yield words.say("festivals.times.moonrise", at=it.moonrise)
    if it.parana:
        yield words.say("festivals.times.parana", it=it.parana)
    if it.window:
        window = words.say(f"festivals.window.{custom.window}")
        yield words.say("festivals.times.window", window=window, it=it.window)


def span(words: Wording, it: Observance) -> str:
    """The clause for the tithi, star or ingress behind it."""
    if it.custom.tithis:
        return words.say("festivals.tithi.clause", it=it.span)
    if it.custom.star:
        return words.say("festivals.span.star", it=it.span)
    return words.say("festivals.span.ingress", it=it.span, sign=Sign(it.span.value))


def rule(words: Wording, it: Observance) -> Iterator[str]:
    """Sentences: what chose its day, and where customs differ."""
    custom = it.custom
    window = custom.window and words.say(f"festivals.window.{custom.window}")
    key = "after" if custom.after > 0 else "eve" if custom.after else custom.rule
    key = "civil_after" if key == "after" and custom.rule == "civil" else key
    key = "lasting" if key == "rise" and custom.muhurtas else key
    yield words.say(f"festivals.rule.{key}", window=window, muhurtas=custom.muhurtas)
    if differs := words.messages.get(f"festivals.date.{it.key}.differs"):
        yield differs
    if custom.unconfirmed:
        yield words.say("festivals.rule.unconfirmed")


def eclipse_name(words: Wording, it: Eclipse) -> str:
    kind, body = words.say(f"festivals.kind.{it.kind}"), f"festivals.eclipse.{it.body}.label"
    return f"{kind} {words.say(body)}"


def sight(words: Wording, it: Eclipse, place: str) -> Iterator[str]:
    """Clauses: whether it is seen from there, and its sutak."""
    if it.seen is None:
        yield words.say("festivals.sight.unseen", place=place)
        return
    yield words.say("festivals.sight.seen", place=place, it=it.seen)
    yield words.say(f"festivals.sight.{'sutak' if it.sutak else 'faint'}", it=it.sutak)
