"""Stars and rasis as people write them: "Uthiram 2nd padam girl", "boy: Simmam, Pooram"."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from charts.jyotish.moons import ToldMoon
from charts.language.lexicon import Token, jyotish
from charts.language.spelling import letters
from charts.language.wording import Wording
from charts.language.words import listed, word_lists

LONGEST = 80
_SIDES = ("bride", "groom")
_FAR = 12  # words: a "girl" further off than this says nothing of a star
_PAUSE = 2  # what a comma or an "and" adds to a distance


class UnreadableMoon(ValueError):
    """`key` names the message that says why."""

    def __init__(self, key: str) -> None:
        super().__init__(Wording().say(key))
        self.key = key


@dataclass(frozen=True, slots=True)
class Mention:
    moon: ToldMoon
    first: int  # tokens
    last: int
    side: str = ""  # "bride" or "groom", where the words say


def one_moon(text: str) -> ToldMoon:
    """For a field or an argument that holds one person's."""
    tokens = _tokens(text) if len(text) <= LONGEST else []
    found = [each.moon for each in _mentions(tokens)]
    if not found:
        raise UnreadableMoon("told.unknown")
    if len(found) > 1 or not found[0].positions:
        raise UnreadableMoon("told.contradictory")
    numbers = [each for each in tokens if each.kind in ("number", "ordinal", "date")]
    if len(numbers) > (found[0].pada is not None):
        raise UnreadableMoon("told.no_such_pada")
    return found[0]


def moons_in(text: str, names: Collection[str] = ()) -> list[Mention]:
    """Each person's, in order. Of more than two, the one who is being matched comes first.

    `names` are those of people, of whom many are called after a star.
    """
    people = {word for name in names for word in letters(name).split()}
    tokens = [
        replace(each, kind="word") if letters(text[each.start : each.end]) in people else each
        for each in _tokens(text)
    ]
    found = _mentions(tokens)
    if len(found) == 1 and says(text, "both"):
        return found * 2
    costs = [[_distance(tokens, each, side) for side in _SIDES] for each in found]

    def cost(one: int, side: int) -> int:
        """The others follow the one, or come before, and the first of them has their side."""
        return costs[one][side] + (costs[0 if one else 1][1 - side] if len(costs) > 1 else 0)

    if not found:
        return []
    ways = sorted((cost(one, side), one, side) for one in {0, len(found) - 1} for side in (0, 1))
    best, one, side = ways[0]
    if best == cost(one, 1 - side):
        return found
    sided = [replace(m, side=_SIDES[side if at == one else 1 - side]) for at, m in enumerate(found)]
    return [sided.pop(one), *sided]


def described(moon: ToldMoon, wording: Wording) -> str:
    """ "Rohini pada 2", with the rasi only if that was given."""
    parts = [wording.nakshatra(moon.nakshatra)] if moon.nakshatra else []
    if moon.pada:
        parts = [wording.say("told.pada", star=parts[0], pada=moon.pada)]
    return ", ".join([*parts, *([wording.sign(moon.sign)] if moon.sign else [])])


def says(text: str, name: str) -> bool:
    """Whether it has a word or phrase of this list in words/matching.toml."""
    spaced = f" {' '.join(each.text for each in _tokens(text))} "
    return any(f" {each} " in spaced for each in _words(name))


def _tokens(text: str) -> list[Token]:
    return jyotish().tokens(text, astrological=True)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(map(letters, listed(word_lists("matching")[name])))


def _mentions(tokens: Sequence[Token]) -> list[Mention]:
    found: list[Mention] = []
    for at, token in enumerate(tokens):
        last = found[-1] if found else None
        if token.kind == "nakshatra":
            moon = ToldMoon(token.number)
            joined = last and not last.moon.nakshatra and replace(last.moon, nakshatra=token.number)
        elif token.kind == "sign" and not _is_no_moon(tokens, at):
            moon = ToldMoon(sign=token.sign)
            joined = last and not last.moon.sign and replace(last.moon, sign=token.sign)
        else:
            if last and last.moon.nakshatra and not last.moon.pada:
                pada = _pada(tokens, at, last.last)
                found[-1] = Mention(replace(last.moon, pada=pada), last.first, at) if pada else last
            continue
        if last and joined and joined.positions and _is_one_breath(tokens[last.last + 1 : at]):
            found[-1] = Mention(joined, last.first, at)
        else:
            found.append(Mention(moon, at, at))
    return found


def _is_no_moon(tokens: Sequence[Token], at: int) -> bool:
    """A lagna, another graha's sign, or the word for Virgo where it means the bride."""
    after = tokens[at + 1 : at + 2]
    if after and after[0].kind == "lagna":
        return True
    if any(each.kind == "graha" and each.key != "moon" for each in tokens[max(at - 2, 0) : at]):
        return True
    return _side_of(tokens, at) == "bride"


def _side_of(tokens: Sequence[Token], at: int) -> str:
    word = tokens[at].text
    if word in _words("virgo_or_bride"):
        is_paired = any(each.text in _words("groom_to_that_bride") for each in tokens)
        goes_on = any(each.kind in ("sign", "nakshatra") for each in tokens[at + 1 : at + 4])
        return "bride" if is_paired and goes_on else ""
    return next((side for side in _SIDES if word in _words(side)), "")


def _pada(tokens: Sequence[Token], at: int, after: int) -> int | None:
    token = tokens[at]
    spelt = (str(n) for n in range(1, 5) if token.text in _words(f"pada_{n}"))
    number = token.key if token.kind in ("number", "ordinal") else next(spelt, "")
    is_named = any(each.text in _words("pada") for each in tokens[at - 1 : at + 2])
    between = tokens[after + 1 : at]
    is_beside = token.kind != "word" and all(each.text in "-(/" for each in between)
    is_near = is_beside or (is_named and len(between) <= 4)
    return int(number) if number in ("1", "2", "3", "4") and is_near else None


def _is_one_breath(between: Sequence[Token]) -> bool:
    others = _words("bride") | _words("groom") | _words("somebody")
    return len(between) <= 5 and not any(each.text in others for each in between)


def _distance(tokens: Sequence[Token], mention: Mention, side: str) -> int:
    def to(at: int) -> int:
        between = tokens[at + 1 : mention.first] or tokens[mention.last + 1 : at]
        pauses = sum(each.text in ",.;।" or each.text in _words("and") for each in between)
        return len(between) + _PAUSE * pauses

    return min([_FAR, *(to(at) for at in range(len(tokens)) if _side_of(tokens, at) == side)])
