"""What a clause claims of a subject's own periods: "your Ulka yogini dasha ends in 2031"."""

from dataclasses import replace

from charts.jyotish.terms import Graha, Sign
from charts.language.names import number_named
from guardrails.claims.claims import Claim, Stated
from guardrails.claims.fields import Described
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import Phrase
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.timing import dated, timing

_FURTHEST = 5  # phrases from the name of the periods to that of one of them


def cycle(
    clause: Clause, name: int, described: Described, context: Context
) -> tuple[list[Claim], list[int]]:
    """The claims, and the places of the words that they used up."""
    named = {
        at: item for at, phrase in enumerate(clause.phrases) if (item := _item(phrase, described))
    }
    near = [at for at in named if abs(at - name) <= _FURTHEST]
    which = sorted(near, key=lambda at: (at != name - 1, abs(at - name)))[:1]
    dates = clause.places("date")
    owned = next(filter(referents.person, (clause[at] for at in (name, *which))), clause[name])
    owner = referents.owner(clause, context, owned)
    item = named[which[0]] if which else None
    tense = "now" if "now" in clause.keys("time") else timing(clause).tense
    stated = Stated(clause[name].key, item=item, tense=tense)
    told = {at: (dated(clause, at),) if dates else () for at in dates or which}
    claims = [
        Claim(replace(stated, options=options), clause[at], owner, negated=clause.negates(at))
        for at, options in told.items()
    ]
    return claims, [*which, *dates]


def _item(phrase: Phrase, described: Described) -> Graha | int | None:
    if kind := described.field.kind:
        return number_named(kind, phrase.text)
    if phrase.parts or phrase.kind != described.item:
        return None
    return Graha(phrase.key) if phrase.kind == "graha" else Sign(int(phrase.key))
