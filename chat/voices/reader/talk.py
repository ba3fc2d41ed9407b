"""Everything that is conversation and not a chart."""

from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page


def unknown(page: Page, cues: Cues) -> None:
    page.lead("talk.greeting" if "greeting" in cues else "talk.unknown")
    page.add("talk.offer")
