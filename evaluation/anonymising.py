"""Making a user's words fit to outlast her conversation. An admin reads them before saving."""

import re
from collections.abc import Iterable

from django.utils import timezone
from rapidfuzz import fuzz

from charts.births.dates import month_number
from charts.births.mentions import find_mentions
from charts.births.terms import names_a_place
from charts.gazetteer import places
from charts.language.messages import read
from charts.setting import latest_date
from chat.memory.scrubbing import REMOVED, scrub
from chat.models import FlaggedReply
from evaluation.scoring.terms import DATA, LETTER, terms_in, tidy

_CUES = read(DATA / "personal.toml")
_WORD = re.compile(rf"{LETTER}+")
_NAME_WORD = rf"(?!(?:{_CUES['after_name']})(?!{LETTER})){LETTER}{{1,40}}"
_NAMED = (
    re.compile(rf"(?i)(?<!{LETTER})(?:{_CUES['names_itself']}) ({_NAME_WORD}(?: {_NAME_WORD})?)"),
    re.compile(rf"\b(?i:{_CUES['may_name']}),? ([A-Z][a-z]{{1,40}}(?: [A-Z][a-z]{{1,40}})?)"),
)
_REMOVED_RUN = re.compile(rf"{re.escape(REMOVED)}(?:[ ,:./-]{{0,3}}{re.escape(REMOVED)})+")
_TOO_ALIKE = 80  # of 100
_LONGEST_SHARED_RUN = 4  # words


def anonymise(text: str, known: Iterable[str] = ()) -> str:
    """Without contact details, birth details, introduced names, or any word of `known`."""
    text = _without_births(scrub(text))
    hidden = {word.lower() for name in known for word in _WORD.findall(name) if len(word) > 2}
    for rule in _NAMED:
        hidden |= {word.lower() for name in rule.findall(text) for word in name.split()}
    # "I'm Cancer rising" names nobody, and a man called Surya cannot be told from the Sun.
    hidden = {word for word in hidden if not terms_in(word)} - {REMOVED.strip("[]")}
    text = _WORD.sub(lambda word: REMOVED if word[0].lower() in hidden else word[0], text)
    return _REMOVED_RUN.sub(REMOVED, text)


def names_around(flag: FlaggedReply) -> list[str]:
    """The people and birthplaces that this user has told us of."""
    conversation = flag.exchange.conversation
    user, state = conversation.user, conversation.load_state()
    people = [person for person in (state.subject, state.partner) if person]
    people += [profile.person for profile in user.profiles.all()]
    towns = [user.home_place, *(person.birth.place for person in people)]
    names = [user.username, user.get_full_name(), *(person.name for person in people)]
    return names + [town.partition(",")[0] for town in towns]


def is_paraphrase(text: str, original: str) -> bool:
    ours, hers = (_WORD.findall(tidy(each)) for each in (text, original))
    size = _LONGEST_SHARED_RUN + 1
    runs = [set(zip(*(words[n:] for n in range(size)), strict=False)) for words in (ours, hers)]
    new, old = (f" {' '.join(words)} " for words in (ours, hers))
    copied = new in old or old in new or runs[0] & runs[1]
    return not copied and fuzz.ratio(new, old) < _TOO_ALIKE


def _without_births(text: str) -> str:
    mentions = find_mentions(text, places(), today=latest_date(timezone.now()))
    if not mentions:
        return text
    # Details inside a question stay in the rest: "what is the lagna for 14 Aug 1995, Pune?"
    given = {word for mention in mentions for word in _WORD.findall(mention.text)}
    details = {word for word in given if _is_detail(word)}
    return _WORD.sub(lambda word: REMOVED if word[0] in details else word[0], mentions[0].rest)


def _is_detail(word: str) -> bool:
    has_digit = any(character.isdigit() for character in word)
    return has_digit or bool(month_number(word.lower())) or names_a_place(word, places())
