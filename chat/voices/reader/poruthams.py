"""A match by the ten poruthams and papasamyam."""

from charts.jyotish.poruthams import KEYS
from charts.language.moons import says
from charts.subjects import matching, papasamyam, poruthams
from charts.subjects.poruthams.telling import standing_of, working_of
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader.page import Page

_MOST_NAMED = 3


def is_southern(page: Page, cues: Cues) -> bool:
    """Her words decide, and then the style that she has chosen."""
    question = page.brief.question
    if any(key.startswith("poruthams") for key in cues.values("called")) or says(question, "south"):
        return True
    if says(question, "north"):
        return False
    return bool(page.brief.thread.get("style", page.setting.style) == "south")


def named(page: Page, cues: Cues, sheet: Sheet) -> bool:
    """Answer about each porutham that she named, and papasamyam. False if she named none."""
    called = cues.values("called")
    keys = [key for key in KEYS if f"poruthams.agrees.{key}" in called]
    if "vedha" not in keys and says(page.brief.question, "vedha"):
        keys.append("vedha")
    if "poruthams.count" in called:  # "is there porutham in gana?"
        keys += [key for key in cues.values("koota") if key in KEYS and key not in keys]
    for key in keys[:_MOST_NAMED]:
        _one(page, cues, sheet, key, is_alone=len(keys) == 1)
    if wants_balance := any(key.startswith("papasamyam") for key in called):
        _papasamyam(page, sheet)
    return bool(keys) or wants_balance


def whole(page: Page, sheet: Sheet) -> None:
    """What follows the count."""
    page.write(standing_of(sheet, page.wording))
    settled = [key for key in KEYS if poruthams.agrees(sheet, key).is_known]
    page.bullets(page.state(poruthams.agrees, key, sheet=sheet) for key in settled)
    if papasamyam.balanced(sheet).is_known:
        page.write(page.state(papasamyam.balanced, sheet=sheet))
    page.add("match.in_the_north", score=page.state(matching.total, sheet=sheet))


def in_brief(page: Page, sheet: Sheet) -> None:
    """Beside the 36 points, which do not look at rajju or vedha."""
    page.add("match.in_the_south", count=page.state(poruthams.count, sheet=sheet))
    if poruthams.standing(sheet).known in ("rajju", "vedha"):
        page.write(standing_of(sheet, page.wording))


def _one(page: Page, cues: Cues, sheet: Sheet, key: str, *, is_alone: bool) -> None:
    entry = poruthams.agrees.entry(sheet, key)
    label, agrees = entry.words(page.wording, "label"), entry.value.known
    if agrees is None:
        page.lead("match.porutham_open", label=label)
        page.add("poruthams.standing.open")
        return
    # A bare "is rajju there?" means the porutham to some and the dosha to others.
    is_of_dosha = "doshas" in cues and key in ("rajju", "vedha")
    is_closed = is_alone and cues.fit("yes_no !or !not")
    if is_of_dosha:
        said = page.say(
            "match.porutham_no_dosha" if agrees else "match.porutham_dosha", label=label
        )
        page.lead_with([said], not agrees if is_closed else None, label)
    else:
        yes = agrees if is_closed and says(page.brief.question, "porutham") else None
        page.lead_with([page.state(poruthams.agrees, key, sheet=sheet)], yes, label)
    page.write(page.wording.sentence(working_of(sheet, key, page.wording)))
    page.write(entry.words(page.wording, "rule"))
    if not agrees:
        page.add_once("match.weighty" if key in ("rajju", "vedha") else "match.one_of_ten")
    if is_alone:
        page.paragraph()
        page.add("match.overall", count=page.state(poruthams.count, sheet=sheet))


def _papasamyam(page: Page, sheet: Sheet) -> None:
    if not papasamyam.balanced(sheet).is_known:
        page.lead("papasamyam.lacking")
        return
    page.lead_with([page.state(papasamyam.balanced, sheet=sheet)])
    for side in papasamyam.SIDES:
        page.write(page.state(papasamyam.points, side, sheet=sheet))
    page.paragraph()
    page.add_once("papasamyam.about")
