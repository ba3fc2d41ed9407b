"""Where we cannot answer: asking what she meant, and owning up to what we do not work out."""

from collections.abc import Sequence
from pathlib import Path

from charts.language.messages import read
from charts.language.uncomputed import name_of, still_uncomputed
from chat.question import offers
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.reader.page import Page

_NEAREST = read(Path(__file__).with_name("nearest.toml"))["nearest"]
_EXPLAINED = ("methods.", "customs.")


def ask_back(page: Page, choices: Sequence[Query]) -> None:
    page.lead("unsure.lead")
    _offer(page, choices)


def unknown(page: Page, cues: Cues) -> None:
    act = next(iter(cues.values("act")), "")
    page.lead(f"unsure.{act}" if act in ("fact", "explain") else "unsure.nothing")
    if act == "fact":
        _offer(page, [_nearest_query(name) for name in ("signs", "dasha", "yogas")])
    elif act != "explain":
        _offer(page, [_nearest_query(name) for name in ("self", "year", "panchang")])
    page.clarifies = True


def unsupported(page: Page, cues: Cues) -> None:
    key = next(iter(cues.values("uncomputed")), "")
    if key not in still_uncomputed()["uncomputed"]:
        page.lead("unsupported.it")
    else:
        page.lead("unsupported.named", name=name_of(key, page.brief.lang))
    if len(page.brief.asked.queries) > 1:
        return
    for each in [key for key in cues.values("named") if key.startswith(_EXPLAINED)][:1]:
        page.explain(each)
        page.paragraph()
    name = next((name for name, each in _NEAREST.items() if key in each["to"].split()), "self")
    page.add("unsupported.nearest", nearest=page.say(f"nearest.{name}"))
    page.onward = _nearest_query(name)
    page.offered = {page.say(f"nearest_asked.{name}"): page.onward}


def _nearest_query(name: str) -> Query:
    kind, *tags = _NEAREST[name]["query"].split()
    return Query(kind, Cues((*tags, f"nearest:{name}")))


def _offer(page: Page, choices: Sequence[Query]) -> None:
    for query in choices:
        own = next((page.say(f"nearest_asked.{n}") for n in query.cues.values("nearest")), "")
        page.offered[own or offers.label(query, page.wording)] = query
    page.block(f"{number}. {label}" for number, label in enumerate(page.offered, 1))
    page.clarifies = True
