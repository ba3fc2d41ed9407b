"""The saved profiles that a message may be calling by name."""

import string

from django.db.models import Q, Value
from django.db.models.functions import Concat, Left, Lower, StrIndex
from django.db.models.lookups import In

from astroagent.accounts.models import User
from charts.births.terms import WORD
from charts.models import Profile
from charts.person import Person

_MOST_WORDS = 80
_MOST_PROFILES = 30
_FIRST_WORD = Lower(Left("name", StrIndex(Concat("name", Value(" ")), Value(" ")) - 1))
# SQLite lowers only these letters, and PostgreSQL all.
_LOWER_ASCII = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def saved_people(user: User, text: str) -> tuple[Person, ...]:
    """Whether a word is meant as a name is for the turn to say."""
    words = list(
        dict.fromkeys(word.removesuffix("'s") for word in WORD.findall(text.replace("’", "'")))
    )
    lowered = {
        form
        for word in words[-_MOST_WORDS:]
        if len(word) > 2
        for form in (word.lower(), word.translate(_LOWER_ASCII))
    }
    if not lowered:
        return ()
    is_called = Q(In(_FIRST_WORD, lowered)) | Q(In(Lower("name"), {f"my {w}" for w in lowered}))
    named = Profile.objects.visible_to(user).filter(is_called).defer("notes")
    return tuple(profile.as_known_to(user) for profile in named[:_MOST_PROFILES])
