"""What the reader adds to a reply that a model wrote, or began: only what she has not had."""

from charts.language.sentences import split
from charts.language.wording import capitalised
from chat.voices.reader.page import Page
from chat.voices.values import values_in

# Fewer characters than this are a greeting, and not yet an answer.
_SHORTEST_ANSWER = 160
_ASKS_FOR = {"zodiac|rashi": "sign", "nakshatra": "nakshatra", "house !house_number": "house"}


def omitted(page: Page, said: str) -> list[str]:
    """The answers of which `said` gives no value."""
    given, asked = values_in(said), values_in(page.brief.question)
    wants_a_date = any(query.cues.any("when", "end") for query in page.brief.asked.queries)
    # A nakshatra is no answer to "which sign?", though our own sentence gives both.
    queries = page.brief.asked.queries
    kinds = {
        kind for cue, kind in _ASKS_FOR.items() if any(query.cues.fit(cue) for query in queries)
    }
    this_year = page.setting.today.year
    missing = []
    for lead in dict.fromkeys(part.lead for part in page.parts if part.lead):
        values = values_in(lead)
        years = {v for v in values if v[0] == "number" and v[1].isdecimal() and len(v[1]) == 4}
        ahead = {year for year in years if int(year[1]) > this_year and wants_a_date} - asked
        # A graha is the answer only where nothing else could be: it is mostly the subject.
        news = {value for value in values - asked if value[0] != "graha"} or set(values - asked)
        by_kind = [{value for value in values - asked if value[0] == kind} for kind in kinds]
        needs = [ahead] if ahead else list(filter(None, by_kind)) or [news]
        if any(wanted and not wanted & given for wanted in needs):
            missing.append(capitalised(lead))
    return missing


def remainder(page: Page, said: str) -> str:
    """Her answer if she still lacks it, and then as much as would make a reply of usual length."""
    whole, given = page.text(), values_in(said)
    if len(said) < _SHORTEST_ANSWER and not given:
        return whole
    answers = omitted(page, said)
    added = [" ".join(answers)] if answers else []
    for paragraph in whole.split("\n\n")[1:]:
        if len(said) + sum(map(len, added)) >= len(whole):
            break
        opening = values_in(split(paragraph)[0])
        if opening and not opening <= given:
            added.append(paragraph)
    return "\n\n".join(added) or page.say("turn.as_far_as")
