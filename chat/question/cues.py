"""What was heard in one clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import messages
from chat.question import almanac
from chat.question.words import STOP, Heard, glossary_terms, little_words, naming

_QUESTION_WORDS = ("which", "where", "when", "why", "how", "count")
_NOT_A_HOUSE = frozenset({"month", "pada", "phase", "star", "nakshatra", "span", "chart", "dasha"})
# Cues that may surround a term while the question is still only "what is it?".
_AROUND_A_TERM = frozenset(
    {"what", "define", "indefinite", "ignore", "and", "also", "how", "greeting", "okay", STOP}
    | {
        "contrast",
        "not",
        "or",
        "again",
        "briefly",
        "language",
        "more",
        "on",
        "why",
        "thanks",
        "from",
    }
)


@dataclass(frozen=True, slots=True)
class Cues:
    """Tags such as "lord" and "graha:moon", in the order in which they came."""

    tags: tuple[str, ...] = ()

    def __contains__(self, cue: str) -> bool:
        return cue in _names(self.tags)

    def any(self, *cues: str) -> bool:
        return not _names(self.tags).isdisjoint(cues)

    def fit(self, pattern: str) -> bool:
        """A space means "and", | means "or" and a leading ! means "not"."""
        names = _names(self.tags)
        return all(names.isdisjoint(choices) == denied for choices, denied in _parts(pattern))

    def plus(self, *tags: str) -> "Cues":
        return Cues(tuple(dict.fromkeys((*self.tags, *tags))))

    def without(self, *families: str) -> "Cues":
        return Cues(tuple(tag for tag in self.tags if family(tag) not in families))

    def only(self, *families: str) -> tuple[str, ...]:
        return tuple(tag for tag in self.tags if family(tag) in families)

    def values(self, name: str) -> tuple[str, ...]:
        return tuple(tag.partition(":")[2] for tag in self.only(name) if ":" in tag)

    def numbers(self, name: str) -> tuple[int, ...]:
        return tuple(map(int, self.values(name)))

    @property
    def is_blank(self) -> bool:
        """Whether no word meant anything to the rules."""
        return not self.without("stray", "short").tags

    @property
    def grahas(self) -> tuple[Graha, ...]:
        return tuple(map(Graha, self.values("graha")))

    @property
    def signs(self) -> tuple[Sign, ...]:
        return tuple(map(Sign, self.numbers("sign")))

    @property
    def houses(self) -> tuple[int, ...]:
        return self.numbers("house")


@lru_cache(maxsize=8)
def _names(tags: tuple[str, ...]) -> frozenset[str]:
    """Each tag, and all that stands before any colon of it."""
    return frozenset(name for tag in tags for name in accumulate(tag.split(":"), "{}:{}".format))


@lru_cache(maxsize=4096)
def _parts(pattern: str) -> tuple[tuple[list[str], bool], ...]:
    return tuple((part.lstrip("!").split("|"), part.startswith("!")) for part in pattern.split())


def family(tag: str) -> str:
    return tag.partition(":")[0]


def cues_of(clause: Sequence[Heard]) -> Cues:
    """A clause's own cues, with its numbers read in their context."""
    return _cues_of(tuple(clause))


@lru_cache(maxsize=32)
def _cues_of(clause: tuple[Heard, ...]) -> Cues:
    tags = [tag for at in range(len(clause)) for tag in _in_context(clause, at)]
    cues = _with_doubtful_names(Cues().plus(*tags))
    words = [word for heard in clause if STOP not in heard.cues for word in heard.words]
    if _is_yes_or_no(clause, cues):
        cues = cues.plus("yes_no")
    if any(not heard.cues and heard.words[0] not in little_words("filler") for heard in clause):
        cues = cues.plus("stray")
    if "aspect" in cues:
        cues = cues.plus(*_direction_of_aspect(clause))
    if len(words) <= 7:
        cues = cues.plus("short")
    cues = cues.plus(*almanac.tags_in(words))
    named = [key for heard in glossary_terms(tuple(words)) if (key := heard.value("term"))]
    named += [f"called.{key}" for key in cues.values("called")]
    return cues.plus(*_terms_asked(clause, cues), *(f"named:{key}" for key in named))


def completed(cues: Cues) -> Cues:
    """With the cues that follow from the others."""
    cues = Cues().plus(*("chart" if tag == "varga:1" else tag for tag in cues.tags))
    if "my" in cues and "both" not in cues:  # "my aunt says my star is Rohini; is she right?"
        cues = cues.without("other")
    cues = cues.without("hours", "balas", "festival").plus(
        *almanac.of_called(cues.values("called"))
    )
    cues = cues.without("personal", "dated", "moving", "house_number", "pair")
    derived = {
        "personal": cues.any("my", "other", "relative") or cues.fit("i|spouse !moving"),
        "dated": cues.any("day", "date", "weekday"),
        "house_number": bool(cues.houses),
        "dignity": cues.fit("weigh graha yes_no !transit !dasha !topic !now !day !span !year"),
        "pair": len(cues.grahas) > 1,
        "moving": cues.fit("transit !dasha !passing")
        or cues.fit("passing !dasha !birth")
        or cues.fit("day|date|now|span|month|year !birth !dasha !lord !topic"),
    }
    return cues.plus(*(tag for tag, holds in derived.items() if holds))


def _with_doubtful_names(cues: Cues) -> Cues:
    """A name that is also another word counts in the company that its `only_with` gives."""
    is_dated = cues.any("day", "date", "weekday", "now")
    for key in () if is_dated else cues.values("maybe"):
        if cues.fit(messages("en")[f"{key}.only_with"]):
            cues = cues.without("limb").plus(*naming(key))
    return cues


def _in_context(clause: Sequence[Heard], at: int) -> Iterator[str]:
    heard = clause[at]
    before, after = _families(clause, at - 1), _families(clause, at + 1)
    if heard.words == ("last",) and (at + 1 == len(clause) or after == {STOP}):
        yield "end"  # "how long does it last?"
        return
    if month := heard.value("month"):
        numbered = {"number", "ordinal", "year"} & (before | after)
        if numbered or heard.words != ("may",) or (at and clause[at - 1].words == ("in",)):
            yield f"month:{month}"
        return
    number = heard.value("ordinal") or heard.value("number")
    if number is None:
        yield from heard.cues
        return
    following = {name for step in (1, 2, 3) for name in _families(clause, at + step)}
    of_month = clause[at + 1 : at + 2] == [Heard(("of",))] and "month" in following
    if "month" in before | after or of_month or ("number" in after and "year" in following):
        yield "date"
    elif "age" in before | after or (before == set() and clause[at - 1].words == ("at",)):
        yield f"age:{number}"
    elif "dasha" in after and heard.value("ordinal") == "1":
        yield "birth"
    elif 1 <= int(number) <= 12 and _names_a_house(clause, at):
        yield from (f"house:{number}", *heard.cues[1:])
    elif "span" in after:
        yield f"many:{number}"


def _names_a_house(clause: Sequence[Heard], at: int) -> bool:
    heard = clause[at]
    before, after = _families(clause, at - 1), _families(clause, at + 1)
    if {"house", "lord"} & (after | set(heard.cues)) or "house" in before:
        return True
    if heard.value("number"):
        return at > 1 and "house" in _families(clause, at - 2) and not after & {"sure", "span"}
    if after & _NOT_A_HOUSE:
        return False
    everyday = heard.value("ordinal") in ("1", "2") and not heard.words[0][0].isdigit()
    return not everyday or any("lord" in other.cues for other in clause[max(0, at - 3) : at])


def _families(clause: Sequence[Heard], at: int) -> set[str]:
    return {family(cue) for cue in clause[at].cues} if 0 <= at < len(clause) else set()


def _direction_of_aspect(clause: Sequence[Heard]) -> Iterator[str]:
    """ "Which planets aspect my Moon" is received; "which planets does Mars aspect" is cast."""
    families = [_families(clause, at) for at in range(len(clause))]
    verb = next(at for at, each in enumerate(families) if "aspect" in each)
    grahas = [at for at, each in enumerate(families) if "graha" in each]
    if not grahas:
        return
    following = {word for heard in clause[grahas[0] + 1 : grahas[0] + 2] for word in heard.words}
    words = {word for heard in clause for word in heard.words}
    if following & little_words("upon") or (
        grahas[0] < verb and words & {"aspected", "receive", "receives"}
    ):
        yield from ("received", "passive")
    elif grahas[0] > verb and "of" not in words:
        yield "received"
    else:
        yield "cast"


def _is_yes_or_no(clause: Sequence[Heard], cues: Cues) -> bool:
    words = [
        word
        for heard in clause
        if not {STOP, "and", "greeting", "okay", "ignore"} & set(heard.cues)
        for word in heard.words
    ]
    if not words or cues.any(*_QUESTION_WORDS):
        return False
    opens = words[0] in little_words("opener")
    asks_whether = not {"if", "whether"}.isdisjoint(words) and "what" not in cues
    tagged = words[-1] in little_words("tag") or _has_inner_tag(words)
    return (opens and "define" not in cues) or asks_whether or tagged


def _has_inner_tag(words: Sequence[str]) -> bool:
    return not little_words("inner_tag").isdisjoint(map(" ".join, pairwise(words)))


def _terms_asked(clause: Sequence[Heard], cues: Cues) -> Iterator[str]:
    """The lore entries named, if the clause asks what they are and nothing about a chart."""
    if cues.any("my", "other", "spouse", "both", "day", "date", "now", "year") or "when" in cues:
        return
    if cues.fit("why not !i !sign !western"):  # "why are lagna and rashi different?"
        cues = cues.plus("define")
    if not cues.any("what", "define") or cues.fit("planets house !define") or cues.fit("i !define"):
        return
    words = tuple(word for heard in clause for word in heard.words)
    if "define" not in cues and _has_inner_tag(words):
        return
    named = [(heard.words, key) for heard in glossary_terms(words) if (key := heard.value("term"))]
    named += _named_by_cue(clause)
    used = {word for phrase, _ in named for word in phrase}
    rest = {family(cue) for h in clause if used.isdisjoint(h.words) for cue in h.cues}
    if not named or rest - _AROUND_A_TERM - {"i", "planets"}:
        return
    if cues.fit("graha sign|house|star|dasha|retrograde|combust") and len(named) > 1:
        return
    specific = [key for _, key in named if not key.startswith("glossary.")]
    keys = specific or [key for _, key in named]
    if len(keys) > 1 and not cues.any("and", "define"):
        return
    if cues.fit("limb:rahu_kalam|limb:yamaganda|limb:gulika") and "time" in words:
        return
    if {"the", "it", "this"} & set(words) and cues.fit("limb|panchang !define"):
        return
    yield from (f"term:{key}" for key in dict.fromkeys(keys))


def _named_by_cue(clause: Sequence[Heard]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Subjects, yogas, doshas, kootas and nakshatras, which have entries outside the glossary."""
    has_dosha = any("doshas" in heard.cues for heard in clause)
    for heard in clause:
        if key := heard.value("called"):
            yield heard.words, f"called.{key}"
        elif yoga := heard.value("yoga"):
            yield heard.words, f"yoga.{yoga}"
        elif koota := heard.value("koota"):
            is_dosha = has_dosha and koota in ("nadi", "gana", "bhakoot")
            yield heard.words, f"{'dosha' if is_dosha else 'koota'}.{koota}"
        elif star := heard.value("star"):
            yield heard.words, f"star.{star}"
        elif "manglik" in heard.cues:
            yield heard.words, "dosha.mangal"
        elif "sade_sati" in heard.cues:
            yield heard.words, f"dosha.{_saturn_passage(heard)}"


def _saturn_passage(heard: Heard) -> str:
    return heard.value("dhaiya") or ("dhaiya_fourth" if "dhaiya" in heard.cues else "sade_sati")
