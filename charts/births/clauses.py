"""Cuts a chat message into clauses, and tells those about a birth from the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from charts.births.dates import take_dates
from charts.births.places import PlaceIndex
from charts.births.scan import Scan, tidy, with_digits
from charts.births.terms import WORD, content_words, names_a_place
from charts.births.text import LETTER, any_of, cue, entries, meanings, pattern
from charts.language.words import word_lists

Kind = Literal["birth", "detail", "question", "almanac", "event", "residence", "field", "talk"]

BIRTH = pattern(rf"{cue('birth')}(?! {cue('after_birth')})")
_QUESTION = pattern(rf"{cue('question')}|^(?:and |but |so )?{cue('question_opener')}")
_TOPIC = pattern(cue("topic"))
_ASIDES: dict[Kind, re.Pattern[str]] = {
    "almanac": pattern(cue("almanac")),
    "event": pattern(cue("event")),
    "residence": pattern(cue("residence")),
}
_OPENS = pattern(
    f"{cue('clause')}|{cue('question')}|{cue('topic')}|{any_of(meanings('relations'))}"
)
_ABBREVIATION = pattern(
    rf"(?:{cue('abbreviation')}|{any_of(m for m in meanings('months') if len(m) < 5)}"
    r"|\d\d?|(?:[\d:.]*[a-z]\.)*[a-z])\."
)
_TIME_TALK = pattern(
    "|".join([*map(cue, ("unknown", "time_word", "oclock")), any_of(meanings("day_parts"))])
)
_FIRST_PERSON = pattern(
    r"\b(?:i|i'm|im|mujhe)\b(?! (?:am |was )?(?:mean|meant|think|from))(?!'m from)"
)
_INTRODUCTION = re.compile(rf"(?i:{cue('introduction')})(?: [A-Z][a-z]+){{1,3}}[,.!]?")
_UNKNOWN = pattern(cue("unknown"))
_UNKNOWN_WHEN = pattern(rf"{cue('unknown')} (?:exactly )?(?:when|what time|where)")
_PLACE_LABEL = pattern(cue("before_place"))
_NAME_LABEL = re.compile(rf"(?i:{cue('name')}):?(?: [A-Z][a-z]+){{1,3}}[,.]?$")
_BORN_AND_RAISED = pattern(r"(?<=born )(?:and|&) (?:raised|brought up|bred)")
_RENAMED = pattern(r"(?<=\()now (?!in )|\bnow (?:called|known as) ")
_OTHER_FIELD = pattern(rf"[\d ,.)-]{{0,4}}{cue('other_field')}\.? ?(?:[:=]|- )")
_ANY_FIELD = pattern(rf"[{LETTER}' ]{{2,25}}(?::| - )")
_BIRTHPLACE_FIELD = pattern(rf"(?m)^[^\n:-]{{0,20}}{cue('birthplace')} ?[:-]+ ?[{LETTER}]")
_BIRTH_FIELD = pattern(
    rf"{cue('birth')}|\d:\d\d|\d ?[ap]\.?m\b|{any_of(meanings('day_parts'))}|"
    rf"^(?:{cue('before_place')}|{cue('time_word')}|{cue('address_part')}|{cue('name')})"
)
_WHOSE = pattern(any_of(meanings("relations")))
_PEOPLE = word_lists("people")
# "My best friend" is not cut in two.
_DESCRIBING = pattern(
    rf"{cue('possessive')} "
    + any_of(entries(", ".join([*_PEOPLE["nth"].values(), _PEOPLE["grammar"]["describing"]])))
    + "$"
)
SOURCE = pattern(
    any_of(entries(_PEOPLE["around"]["witness_before"])) + f"(?: {cue('possessive')})?$"
)
# What WhatsApp puts before a copied message. "Place:" is a label, not a sender.
_STAMP = pattern(
    r"(?m)^\[?(?:\d\d?/\d\d?(?:/\d{2,4})?, \d\d?:\d\d(?::\d\d)?(?:[ \u202f][ap]m)?"
    r"|\d\d?:\d\d(?:[ \u202f][ap]m)?, \d\d?/\d\d?/\d{2,4})(?:\]| -) "
    rf"(?!{cue('before_place')}|{cue('birth')}|{cue('name')})[^:\n]{{1,40}}: "
)
TOKEN = re.compile(r"[^\s,;?!।|]+[,;?!।|]*\s*|[,;?!।|]+\s*")
_SENTENCE_END = re.compile(r"[.?!।][\"')]*\s*$")
_WHOLE_DATE = pattern(
    rf"\d\d?(?:(?:st|nd|rd|th)? {any_of(meanings('months'))} |[/.-]\d\d?[/.-])\d{{4}}"
)
_DATED = pattern(r"\d{4}\D.*\d.* [^ ]{3,}$")
_DIGIT = re.compile(r"\d")
MAX_ADDRESS_WORDS = 5


@dataclass(frozen=True, slots=True)
class Clause:
    raw: str  # as typed, with the space after it
    text: str  # tidied, with digits for number words
    sentence: int
    kind: Kind

    @property
    def has_number(self) -> bool:
        return bool(_DIGIT.search(self.text))

    @property
    def is_birth(self) -> bool:
        return self.kind in ("birth", "detail")


def joined(clauses: list[Clause]) -> str:
    return "".join(clause.raw for clause in clauses).strip().strip(",;").strip()


def split_clauses(message: str, places: PlaceIndex) -> list[Clause]:
    clauses: list[Clause] = []
    for noise in (_STAMP, _BORN_AND_RAISED, _RENAMED):
        message = noise.sub("", message)
    is_form = bool(_BIRTHPLACE_FIELD.search(tidy(message)))
    for raw, sentence in _pieces(message):
        clause = Clause(raw, with_digits(tidy(raw)), sentence, "detail")
        last = clauses[-1] if clauses else None
        kind = _kind(clause, last if last and last.sentence == sentence else None)
        if _is_other_field(clause, last, is_form):
            kind = "field"
        elif kind == "detail" and last and _is_remark(clause, last, places):
            kind = "talk"
        clauses.append(replace(clause, kind=kind))
    for at in range(len(clauses) - 2, -1, -1):
        if _leads_into(clauses[at], clauses[at + 1], places, _follows_a_town(clauses, at, places)):
            clauses[at] = replace(clauses[at], kind=clauses[at + 1].kind)
    return clauses


def tells_a_detail(clause: Clause, places: PlaceIndex) -> bool:
    """Whether it holds any part of a birth, or the label of one."""
    rules = (_DIGIT, BIRTH, _TIME_TALK, _NAME_LABEL, _INTRODUCTION)
    return any(rule.search(clause.text) for rule in rules) or names_a_place(clause.text, places)


def _follows_a_town(clauses: list[Clause], at: int, places: PlaceIndex) -> bool:
    """Whether it opens a sentence after one that ended on a place: "…, Pune. karza kab utrega"."""
    if not at or clauses[at - 1].sentence == clauses[at].sentence:
        return False
    return clauses[at - 1].is_birth and names_a_place(clauses[at - 1].text, places)


def _leads_into(clause: Clause, following: Clause, places: PlaceIndex, is_apart: bool) -> bool:
    """Hindi asks late, so "aaj mera din" belongs with the "kaisa jayega" that it runs into."""
    if clause.kind not in ("detail", "talk") or following.kind not in ("question", "almanac"):
        return False
    if clause.has_number or not clause.raw.endswith(" ") or clause.raw.rstrip()[-1] in ",.;!।|":
        return False
    if is_apart and not _TIME_TALK.search(clause.text):
        return True
    is_opening = _OPENS.match(clause.text) or len(WORD.findall(clause.text)) > 1
    return bool(is_opening) and not (_UNKNOWN.search(clause.text) or _names_a_town(clause, places))


def _names_a_town(clause: Clause, places: PlaceIndex) -> bool:
    return not _OPENS.match(clause.text) and names_a_place(clause.text, places)


def _is_other_field(clause: Clause, last: Clause | None, is_form: bool) -> bool:
    """Whether this is a biodata's "Native: Satara" or "Education: BE 2017", or the rest of one.

    In a form that labels the birthplace, so is a line with a label that we don't know.
    """
    label = _ANY_FIELD.match(clause.text) if is_form and last and "\n" in last.raw else None
    is_unknown = label and not _WHOSE.search(label[0])
    goes_on = last and last.kind == "field" and not {"\n", "|"} & set(last.raw)
    if not (goes_on or is_unknown or _OTHER_FIELD.match(clause.text)):
        return False
    is_asked = "?" in clause.text or _QUESTION.search(clause.text)
    return not (is_asked or _BIRTH_FIELD.search(clause.text) or take_dates(Scan(clause.text)))


def _is_remark(clause: Clause, last: Clause, places: PlaceIndex) -> bool:
    """Whether a few words after the details are a new thought, not an unknown village."""
    text = clause.text
    if clause.has_number or _TIME_TALK.search(text):
        return False
    if not content_words(text):
        return last.kind == "talk" and last.sentence == clause.sentence
    is_new_thought = _SENTENCE_END.search(last.raw) or _OPENS.match(text)
    if not is_new_thought or len(WORD.findall(text)) == 1 or _PLACE_LABEL.match(text):
        return False
    if _NAME_LABEL.search(text):
        return False
    return not names_a_place(text, places)


def _pieces(message: str) -> Iterator[tuple[str, int]]:
    piece, sentence = "", 0
    has_content = is_question = False
    for found in TOKEN.finditer(message):
        token = found[0]
        word = tidy(token).lstrip("(")
        is_described = _WHOSE.match(word) and _DESCRIBING.search(tidy(piece[-30:]))
        is_described = is_described or SOURCE.search(tidy(piece[-30:]))
        opens = (_OPENS.match(word) and not is_described) or (is_question and BIRTH.match(word))
        if has_content and (opens or _is_second_date(piece, message[found.start() :][:30])):
            yield piece, sentence
            piece, has_content, is_question = "", False, False
        piece += token
        has_content = has_content or bool(_DIGIT.search(word) or content_words(word))
        has_content = has_content or bool(_TOPIC.match(word))
        is_question = is_question or bool(_QUESTION.match(word) and not _DIGIT.search(piece))
        ends = ends_sentence(token)
        if ends or "\n" in token or token.rstrip().endswith((",", ";", "|")):
            yield piece, sentence
            piece, has_content, is_question = "", False, False
            sentence += ends or "\n" in token
    if piece:
        yield piece, sentence


def ends_sentence(word: str) -> bool:
    return bool(_SENTENCE_END.search(word)) and not _ABBREVIATION.fullmatch(tidy(word).lstrip("("))


def _is_second_date(piece: str, ahead: str) -> bool:
    """Two births may be typed with nothing between them."""
    return ahead[0].isdigit() and bool(
        _WHOLE_DATE.match(tidy(ahead)) and _DATED.search(tidy(piece))
    )


def _kind(clause: Clause, last: Clause | None) -> Kind:
    text = clause.text
    is_question = _QUESTION.search(_UNKNOWN_WHEN.sub("", text))
    if _ASIDES["almanac"].search(text):
        return "almanac"
    if BIRTH.search(text) and (clause.has_number or not is_question):
        return "birth"
    if is_question:
        return "question"
    for kind, rule in _ASIDES.items():
        if rule.search(text):
            return kind
    if _TOPIC.search(text):
        return "question"
    if last and last.kind in ("almanac", "event"):
        return last.kind
    if last and last.kind in ("question", "residence"):
        # "Tell me my lagna, 14 Aug 1995" turns to the birth; "what of 3 March, 2027" does not.
        turns = clause.has_number and (last.kind == "residence" or not last.has_number)
        return "detail" if turns else last.kind
    if clause.has_number or _TIME_TALK.search(text) or _INTRODUCTION.fullmatch(text):
        return "detail"
    is_short = len(content_words(text)) <= MAX_ADDRESS_WORDS and len(WORD.findall(text)) <= 8
    return "detail" if is_short and not _FIRST_PERSON.search(text) else "talk"
