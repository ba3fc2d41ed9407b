"""Making a user's words fit to outlast her conversation. An admin reads them before saving."""

import re
from collections.abc import Iterable

from django.utils import timezone
from rapidfuzz import fuzz

from charts.births.dates import month_number
from charts.births.mentions import find_mentions
from charts.births.terms import names_a_place
from charts.gazetteer import places
from charts.language.messages import LANGUAGES
from charts.language.names import Names
from charts.setting import latest_date
from chat.memory.scrubbing import REMOVED, scrub
from chat.models import FlaggedReply
from evaluation.personal import WORD, addresses_in, is_everyday, is_proper, names_in
from evaluation.scoring.terms import terms_in, tidy

_REMOVED_RUN = re.compile(rf"{re.escape(REMOVED)}(?:[ ,:./-]{{0,3}}{re.escape(REMOVED)})+")
_CLOCK = re.compile(rf"(?i){re.escape(REMOVED)} ?[ap]\.?m\b")
_AFTER_REMOVED = re.compile(rf"{re.escape(REMOVED)},? ({WORD.pattern})")
_TOO_ALIKE = 80  # of 100
_LONGEST_SHARED_RUN = 4  # words


def anonymise(text: str, known: Iterable[str] = ()) -> str:
    """Without contact details, addresses, birth details, names, or any word of `known`."""
    text = scrub(text)
    for start, end in reversed(addresses_in(text)):
        text = f"{text[:start]}{REMOVED}{text[end:]}"
    text = _without_births(text)
    hidden = {word.lower() for name in known for word in WORD.findall(name) if len(word) > 2}
    hidden |= names_in(text)
    # "I'm Cancer rising" names nobody, and a man called Surya cannot be told from the Sun.
    hidden = {word for word in hidden if not terms_in(word)} - {REMOVED.strip("[]")}
    text = WORD.sub(lambda word: REMOVED if word[0].lower() in hidden else word[0], text)
    return _REMOVED_RUN.sub(REMOVED, text)


def names_around(flag: FlaggedReply) -> list[str]:
    """The people and birthplaces that this user has told us of."""
    conversation = flag.exchange.conversation
    user, state = conversation.user, conversation.load_state()
    people = list(state.people)
    people += [profile.person for profile in user.profiles.all()]
    towns = [user.home_place, *(person.birth.place for person in people)]
    names = [user.username, user.get_full_name(), *(person.name for person in people)]
    return names + [town.partition(",")[0] for town in towns]


def is_paraphrase(text: str, original: str) -> bool:
    ours, hers = (WORD.findall(tidy(each)) for each in (text, original))
    size = _LONGEST_SHARED_RUN + 1
    runs = [set(zip(*(words[n:] for n in range(size)), strict=False)) for words in (ours, hers)]
    new, old = (f" {' '.join(words)} " for words in (ours, hers))
    copied = new in old or old in new or runs[0] & runs[1]
    return not copied and fuzz.ratio(new, old) < _TOO_ALIKE


def _without_births(text: str) -> str:
    """Word by word, since a clause that gives a birth may also ask or tell something."""
    mentions = find_mentions(text, places(), today=latest_date(timezone.now()))
    if not mentions:
        return text
    given = {word for mention in mentions for word in WORD.findall(mention.text)}
    details = {word for word in given if _is_detail(word)}
    text = WORD.sub(lambda word: REMOVED if word[0] in details else word[0], text)
    # A village that we do not know stands right after the date and time.
    return _AFTER_REMOVED.sub(
        lambda found: REMOVED if is_proper(found[1].lower()) else found[0],
        _CLOCK.sub(REMOVED, text),
    )


def _is_detail(word: str) -> bool:
    months = (Names(lang).month_name(month) for lang in LANGUAGES for month in range(1, 13))
    if any(character.isdigit() for character in word) or month_number(word.lower()):
        return True
    is_name = word.istitle() or not word.isascii() or not is_everyday(word)
    return word in months or (is_name and names_a_place(word, places()))
