"""Keeping a reply's Markdown whole where a sentence was held and another attempt carries on."""

import re
from dataclasses import replace

from chat.turn.events import Text

_MARKER = re.compile(r"[ \t]*(?:#{1,6}|[-*+>]|\d{1,2}[.)])[ \t]+")
_HEADING = re.compile(r"\s*(?:#{1,6}[ \t].*|\*\*[^*\n.!।]+\*\*:?[ \t]*(?=\n)|-{3,})\s*")
_INTRODUCES = re.compile(r"[:：][*_]*\s*$")
_TABLE_RULE = re.compile(r"\s*\|?[ :|-]*-[ :|-]*\s*")


class Seams:
    """Sentences go in once they have passed, and come out when they can be shown.

    A heading, a lead-in or an open emphasis waits for what it promises, which may yet be held.
    """

    def __init__(self) -> None:
        self.shown = ""
        self._waiting: list[Text] = []
        self._held: str | None = None  # the sentence whose place is still to be filled

    @property
    def written(self) -> str:
        return self.shown + "".join(text.text for text in self._waiting)

    def add(self, text: Text) -> list[Text]:
        if self._held is not None:
            if _HEADING.fullmatch(text.text):
                self._waiting = []  # it has moved on, and left its last heading empty
            self._waiting += self._joining(text.text)
        self._waiting.append(text)
        return [] if self._promises_more(text.text) else self._show()

    def interrupt(self, held: str = "") -> list[Text]:
        """An attempt has ended early. An emphasis that it left open is closed."""
        self._held = self._held or held
        if not self._waiting or not self._emphasis_is_open:
            return []
        last = self._waiting[-1].text
        closed = f"{last.rstrip()}**{last[len(last.rstrip()) :]}"
        self._waiting[-1] = replace(self._waiting[-1], text=closed)
        return self._show()

    def finish(self) -> list[Text]:
        """The voice has no more to say. What still waits is shown, unless it leads up to a hold."""
        if self._held is not None:
            self._waiting = []
        return self._show()

    def new_paragraph(self) -> list[Text]:
        newlines = len(self.shown) - len(self.shown.rstrip("\n"))
        if self.shown and newlines < 2:
            self._waiting.append(Text("\n" * (2 - newlines)))
        self._held = None
        return self._show()

    def _show(self) -> list[Text]:
        texts, self._waiting = self._waiting, []
        self.shown += "".join(text.text for text in texts)
        return texts

    @property
    def _emphasis_is_open(self) -> bool:
        return self.written.rpartition("\n")[2].count("**") % 2 == 1

    def _promises_more(self, sentence: str) -> bool:
        if _is_row(sentence):
            is_first = not _is_row(self.written[: -len(sentence)].rstrip(" ")[:-1].split("\n")[-1])
            return is_first or bool(_TABLE_RULE.fullmatch(sentence))
        leads_in = _HEADING.fullmatch(sentence) or _INTRODUCES.search(sentence)
        return bool(leads_in) or self._emphasis_is_open

    def _joining(self, sentence: str) -> list[Text]:
        """What must stand between the last sentence and the first of a new attempt."""
        held, self._held = self._held or "", None
        before = self.written
        if not before:
            return []
        opens_block = _HEADING.fullmatch(sentence) or _MARKER.match(sentence) or _is_row(sentence)
        if not before.rstrip(" ").endswith("\n"):
            gap = "\n\n" if opens_block else "" if before[-1].isspace() else " "
        elif not opens_block and (marker := _MARKER.match(held)) and "#" not in held:
            gap = marker[0]  # it stands in for an item of a list
        else:
            is_alike = _MARKER.match(sentence) or (_is_row(sentence) and _is_row(held))
            gap = "" if is_alike or before.endswith("\n\n") else "\n"
        return [Text(gap)] if gap else []


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|")
