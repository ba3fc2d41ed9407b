"""The working of a porutham in words, for a page and a reply alike."""

from charts.language.wording import Wording
from charts.subjects import poruthams
from charts.subjects.sheet import Sheet

_KINDS = {"gana": "term", "yoni": "term", "rasyadhipati": "term", "rajju": "term", "vedha": "star"}


def working_of(sheet: Sheet, key: str, words: Wording) -> str:
    """What was compared, with "or" wherever that is open."""
    options = poruthams.compared(sheet, key).options
    sides = zip(*(each.compared for each in options), strict=True)
    named = [words.format_field(sorted(set(side)), f"{_KINDS.get(key, '')} or") for side in sides]
    if len(named) == 1:
        return words.say(f"poruthams.{'signs' if key == 'rasi' else 'stars'}", count=named[0])
    if key in ("gana", "rajju") and len({side for each in options for side in each.compared}) == 1:
        return words.say("poruthams.same", group=named[0])
    return words.say("poruthams.pair", hers=named[0], his=named[1])


def standing_of(sheet: Sheet, words: Wording) -> str:
    return words.say(f"poruthams.standing.{poruthams.standing(sheet).known or 'open'}")
