"""Any subject or value that is asked for by name, answered from its own words alone."""

from collections.abc import Sequence

from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign
from charts.language.wording import Wording, capitalised
from charts.subjects.placements import sign as signs
from charts.subjects.sheet import Missing, Sheet
from charts.subjects.subject import Entry, Subject, subjects
from chat.lore.library import passage, sign_key
from chat.question.cues import Cues
from chat.voices.reader import choosing, days, family, matching, placements, proposals
from chat.voices.reader.page import Page
from guardrails.claims.fields import describe

# The kinds of query, by the number of charts that the subject needs.
KINDS = ("called_sky", "called_chart", "called_match")
_MOST_IN_A_SENTENCE = 2


def answer(page: Page, cues: Cues) -> None:
    named, question = cues.values("called"), page.brief.question
    if any(key.startswith(("poruthams", "papasamyam")) for key in named):
        proposals.of_charts(page, cues)
        return
    found: dict[str, list[Entry]] = {}
    # In "the atmakaraka among my karakas", the subject only says where to look.
    for key in [a for a in named if not any(b.startswith(f"{a}.") for b in named)][:3]:
        if key.startswith(family.SUBJECTS):
            family.answer(page, cues, key, _sheet(page, cues, _subject(key)))
            continue
        entries = choosing.entries_for(key, _sheet(page, cues, _subject(key)), cues, question)
        if any(entry.value.lacks == "place" for entry in entries):
            days.assume_place(page)
            entries = choosing.entries_for(key, _sheet(page, cues, _subject(key)), cues, question)
        # Lists of one subject are told as one.
        is_long = len(entries) > _MOST_IN_A_SENTENCE
        found.setdefault(_subject(key).key if is_long else key, []).extend(entries)
    for entries in found.values():
        tell(page, entries, cues)


def tell(page: Page, entries: Sequence[Entry], cues: Cues | None = None) -> None:
    """Entries of one subject: their clauses, what they mean, and lore if there is just one."""
    first, wording = entries[0], page.wording
    subject = _subject(first.key)
    if not (sentences := page.sentences(*entries)):
        if lack := next((entry.value.lacks for entry in entries if entry.value.lacks), None):
            raise Missing(lack)
        sentences = [page.say("called.none" if first.value.is_known else "survey.open")]
    if len(sentences) > _MOST_IN_A_SENTENCE:
        label, *others = {entry.words(wording, "label") for entry in entries}
        page.lead("called.all", title=(not others and label) or page.say(f"{subject.key}.title"))
        page.bullets(sentences)
    else:
        yes = _as_supposed(first, cues) if cues and len(entries) == 1 else None
        page.lead_with(sentences, yes, first.words(wording, "label"))
    if len(entries) == 1 and _is_a_point(first):
        _place(page, first.value.known)
    if len(entries) > 1 and not all(entry.value.is_known for entry in entries):
        page.only_sure()
    days.own_up(page)
    if len(entries) == 1 and (meaning := first.words(wording, "meaning")):
        page.add("called.means", meaning=meaning)
    if len(entries) == 1 and subject.years is None:  # a year's grahas are not those of the birth
        _lore(page, first)
    if f"{subject.key}.about" in wording.messages:
        page.paragraph()
        page.add_once(f"{subject.key}.about")
        page.working = [subject.key, ""]


def teach(page: Page, key: str) -> None:
    """What it is, with no chart."""
    subject, messages = _subject(key), page.wording.messages
    name = messages.get(f"{key}.label") or page.say(f"{subject.key}.title")
    page.write(f"**{capitalised(name)}:**")
    if meaning := messages.get(f"{key}.meaning"):
        page.add("called.means", meaning=meaning)
    english = Wording().messages.get(f"{key}.label", key).lower().replace(" ", "_")
    if found := passage(f"glossary.{english}", page.brief.lang):
        page.quote(found, found.text)
        page.paragraph()
    page.write(messages.get(f"{subject.key}.about", ""))
    page.then(KINDS[subject.people], f"called:{key}", f"people:{subject.people}")
    if subject.people:
        page.closing = page.say("teach.offer")


def _subject(key: str) -> Subject:
    return subjects()[key.partition(".")[0]]


def _sheet(page: Page, cues: Cues, subject: Subject) -> Sheet:
    if any(field.shares == "periods" for field in subject.fields) and days.is_before_birth(
        page, cues
    ):
        raise Missing("birth")
    if subject.people == 0:
        days.go_where_asked(page)
    people = matching.couple(page).people if subject.people == 2 else page.sky().people
    sheet = page.sheet_of(*people, moment=days.moment_meant(page, cues))
    if subject.years and (year := choosing.year_named(subject, page.sky(), cues)):
        return page.sheet_of(*people, moment=subject.in_year(sheet, year).setting.at)
    return sheet


def _as_supposed(entry: Entry, cues: Cues) -> bool | None:
    value = entry.value.known
    if value is None or not cues.fit("yes_no !or !not"):
        return None
    if isinstance(value, bool):
        return value
    supposed = _of_its_sort(value, entry.field.kind, cues)
    return value in supposed if any(each not in entry.args for each in supposed) else None


def _of_its_sort(value: object, kind: str, cues: Cues) -> Sequence[object]:
    if isinstance(value, Graha | Sign):
        return cues.grahas if isinstance(value, Graha) else cues.signs
    return (
        cues.houses
        if kind in ("nth", "counted")
        else cues.numbers("star")
        if kind == "star"
        else ()
    )


def _is_a_point(entry: Entry) -> bool:
    """Whether it stands for one place or graha of the birth chart, as the upapada does."""
    return _subject(entry.key).people == 1 and describe(entry.key).acts_as != "value"


def _place(page: Page, value: object) -> None:
    sign = value.sign if isinstance(value, Position) else value
    if isinstance(sign, Sign) and (lagna := signs(page.sheet, "lagna").known):
        page.add("point.house", sign=sign, house=sign.counted_from(lagna), lord=sign.lord)


def _lore(page: Page, entry: Entry) -> None:
    value = entry.value.known
    if isinstance(value, Sign) and not _is_a_point(entry):
        page.explain(f"glossary.{sign_key(value)}")
    elif isinstance(value, Graha):
        page.add("called.theme", graha=value)
        if _subject(entry.key).people == 1:
            page.paragraph()
            page.write(placements.where_sentence(page, value))
            placements.read_graha(page, value)
