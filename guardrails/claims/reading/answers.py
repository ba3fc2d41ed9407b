"""Reading a reply against its question: a bare "Libra!" or "Yes," is a claim too."""

from dataclasses import replace

from charts.jyotish.terms import Graha
from charts.language.sentences import split
from guardrails.claims.claims import NOW, Claim, Dasha, SaturnPassage, Timing
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import ASTROLOGICAL, BODIES, NOTHING, Phrase, every
from guardrails.claims.parsing.roles import role
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Asked, Context

_VALUES = frozenset(
    {"sign", "nakshatra", "house", "ordinal", "graha", "number", "month", "date", "pada_word"}
    | {"dignity", "state", "tithi", "degree_word"}
)
# What may stand around a value that is the whole of an answer.
_AROUND = frozenset(
    {"be", "in", "on", "in_post", "on_post", "of_post", "roughly", "and", "dash", "colon", "time"}
    | {"sign_word", "star_word", "house_word", "until", "until_post", "to", "from", "from_post"}
    | {"pronoun", "there", "would", "part", "out_of", "slash", "points", "paksha", "placed"}
)
_LABELS = ("sign_word", "star_word", "house_word")
_WANTED = (ASTROLOGICAL | {"house_lord", "house_topic", "ordinal", "lord", "rising", "rules"}) | {
    *("day_part", "limb_word", "points", "begin", "end", "enter", "of", "of_post", "poss"),
    *(
        "time",
        "scope",
        "and",
        "relative_date",
        "uncomputed",
        "degree_word",
        "pada_word",
        "planet_word",
    ),
}
# A graha alone answers only these, and only if it is not the subject of what follows.
_OF_GRAHAS = ("lord", "house_lord", "lord_of", "dasha", "planet_word", "uncomputed")
_VERBS = ("be", "placed", "rules", "aspect", "moving", "have")
_ECHOES = (["pronoun"], ["you"], ["you", "in", "there"])  # "it isn't", "you are in it"
_PAUSES = ("comma", "stop", "open", "link")
_IDLE = ("that", "am", "pm")
_MOST_OTHER_WORDS = 3


def asked(words: list[Phrase], cut: list[Clause], context: Context) -> Asked:
    phrases = [phrase for clause in cut for phrase in clause.phrases]
    terms = (term for phrase in phrases for term in (*phrase.members, phrase.of) if term)
    is_timed = any(
        p.kind in ("time", "date", "moving", "enter", "dosha", "dasha", "period", "running")
        or p.key in ("transit", "when")
        for p in (*phrases, *words)
    )
    # A date beside a word for birth is her birth date.
    days = () if every(phrases, "scope") else tuple(d for p in phrases for d in p.days)
    return Asked(
        frozenset(() if context.is_personal else (f"{t.kind} {t.key}" for t in terms)),
        _wanted(words),
        tuple(claim for clause in cut for claim in _periods(clause, context)),
        tuple(phrase.key for phrase in every(phrases, "varga") if phrase.key != "1"),
        days,
        tuple(Graha(each.key) for each in every(words, "graha")[:1]),
        not is_timed and any(map(referents.person, every(phrases, "graha", "lord_of", "scope"))),
    )


def _periods(clause: Clause, context: Context) -> list[Claim]:
    """What "it" is in "It runs until August 2029"."""
    found = []
    for phrase in every(clause.phrases, "dosha", "dasha", "period"):
        owner = referents.owner(clause, context, phrase)
        lords = referents.points(phrase.of or phrase, clause, context)
        if phrase.kind == "dosha" and phrase.key != "mangal":
            found.append(Claim(SaturnPassage(phrase.key), phrase, owner, timing=Timing("any")))
        elif phrase.kind == "dasha":
            when = Timing("next") if "next" in clause.keys("time") else NOW
            found.append(Claim(Dasha(int(phrase.key), None), phrase, owner, (), when))
        elif phrase.kind == "period":
            *within, lord = (each for each in lords if isinstance(each, Graha))
            dasha = Dasha(len(phrase.parts) or int(phrase.key), lord, tuple(within))
            found.append(Claim(dasha, phrase, owner, (), Timing("any")))
    return found


def _wanted(words: list[Phrase]) -> tuple[Phrase, ...]:
    """The terms of the last clause that has any, if it asks for little else."""
    sentences: list[list[Phrase]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if word.kind in ("stop", "comma", "colon"):
            sentences.append([])
    named = ASTROLOGICAL | {"house_lord", "lord", "day_part", "limb_word", "points", "uncomputed"}
    last = next((each for each in reversed(sentences) if every(each, *named)), [])
    if len(every(last, "word")) > _MOST_OTHER_WORDS or every(last, "general", "zodiac"):
        return ()
    kept = every(last, *_WANTED)
    # "Which sign is my Moon in?" is about the Moon.
    if every(kept, *BODIES):
        kept = [word for word in kept if word.kind not in _LABELS or word.owner]
    if all(word.kind in _LABELS and not word.owner for word in kept) and every(last, "word")[1:]:
        return ()  # "Which sign should I marry?"
    # "Which planet rules my 7th?" asks for its lord.
    lord = (Phrase("lord", "lord"), Phrase("of"))
    kept = [each for word in kept for each in (lord if word.kind == "rules" else (word,))]
    is_hers = bool(every(last, "you")) and not any(word.owner for word in kept)
    return tuple(replace(w, owner="you" if is_hers else w.owner, start=0, end=0) for w in kept)


def completed(words: list[Phrase], wanted: tuple[Phrase, ...]) -> list[Phrase]:
    """A reply that opens with a value alone, with what was asked for put before it."""
    if len(words) > 2 and words[0].kind in ("yes", "neg", "neg_post") and words[1].kind == "comma":
        return [*words[:2], *completed(words[2:], wanted)]
    end = next((at for at, word in enumerate(words) if word.kind in _PAUSES), len(words))
    opening = words[:end]
    values = [word for word in opening if word.kind in _VALUES]
    others = [w for w in opening if w.kind not in _VALUES | _AROUND and w.text not in _IDLE]
    is_placed = bool(every(values, "graha")) and bool(every(values, "sign", "house", "state"))
    if not wanted or not values or others or is_placed or any(word.owner for word in values):
        return words
    goes_on = bool(every(words[end:], *ASTROLOGICAL))
    if (every(values, "month", "date") and goes_on) or (
        every(values, "graha") and (every(words[end:], *_VERBS) or not every(wanted, *_OF_GRAHAS))
    ):
        return words
    given = {word.kind for word in values} & {"sign", "nakshatra", "dignity", "state", "tithi"}
    subject = [word for word in wanted if word.kind not in {*given, "planet_word"}]
    rest = [word for word in opening if word.kind not in ("pronoun", "there", "be", "would")]
    if (pada := every(subject, "pada_word")) and not every(rest, "pada_word"):
        subject, rest = [word for word in subject if word not in pada], [*rest, *pada]
    return [*subject, Phrase("colon", ":"), *rest, *words[end:]]


def yes_or_no(question: str) -> str:
    """The sentence that an opening yes or no would answer, if only one could be meant."""
    sentences = split(question)
    asking = [each for each in sentences if "?" in each] or sentences
    closed = [each for each in asking if set(each.lower().split()).isdisjoint(role("open_asking"))]
    return closed[0] if len(closed) == 1 else ""


def taken_over(cut: list[Clause], proposed: Claim | None) -> list[Claim]:
    """A bare "Yes," or "It isn't." takes over what was just asked."""
    if proposed is None or not cut:
        return []
    kinds = [phrase.kind for phrase in cut[0].phrases]
    is_denial = "neg" in kinds or "neg_post" in kinds
    rest = [kind for kind in kinds if kind not in ("neg", "neg_post", "be")]
    if (is_denial and not rest) or rest == ["yes"] or (rest in _ECHOES and len(kinds) > 1):
        return [replace(proposed, negated=is_denial, said=NOTHING)]
    return []
