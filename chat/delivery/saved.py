"""The saved profiles that a message may be calling by name."""

from functools import reduce
from operator import or_

from django.db.models import Q

from astroagent.accounts.models import User
from charts.births.terms import WORD
from charts.models import Profile
from charts.person import Person

_MOST_WORDS = 80
_MOST_PROFILES = 30


def saved_people(user: User, text: str) -> tuple[Person, ...]:
    """Whether a word is meant as a name is for the turn to say."""
    words = list(
        dict.fromkeys(word.removesuffix("'s") for word in WORD.findall(text.replace("’", "'")))
    )
    tests = [
        Q(name__iexact=word) | Q(name__istartswith=f"{word} ") | Q(name__iexact=f"my {word}")
        for word in words[-_MOST_WORDS:]
        if len(word) > 2 and word.lower() != "my"
    ]
    if not tests:
        return ()
    named = Profile.objects.visible_to(user).filter(reduce(or_, tests)).defer("notes")
    return tuple(profile.as_known_to(user) for profile in named[:_MOST_PROFILES])
