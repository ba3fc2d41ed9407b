"""What to call a person: by name, or else by what they are to her."""

import re
from collections.abc import Sequence

from charts.language.wording import Wording, capitalised
from charts.person import Person, Someone

_MARKDOWN = re.compile(r"([\\`*_{}\[\]()<>#+!|~&:@=$-])")


def called(who: Someone, wording: Wording) -> str:
    """Within a reply: "Rohan" or "your husband". Empty for herself."""
    if not who.relation:
        return ""
    return as_text(who.name) if who.name else wording.say(f"whose.{who.relation}")


def label(who: Someone, wording: Wording) -> str:
    """As she would say it, for a chip or a choice: "Rohan", "My husband", "Me"."""
    return who.name or relation_label(who.relation, wording)


def labels(people: Sequence[Person], wording: Wording) -> list[str]:
    """Two who go by the same words are told apart by their order."""
    plain = [label(person.who, wording) for person in people]
    return [
        wording.say("people.numbered", label=words, nth=plain[: at + 1].count(words))
        if plain.count(words) > 1
        else words
        for at, words in enumerate(plain)
    ]


def relation_label(relation: str, wording: Wording) -> str:
    return capitalised(wording.say(f"mine.{relation or 'self'}"))


def as_text(typed: str) -> str:
    """A name as she typed it, with nothing left that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\1", " ".join(typed.split()))
