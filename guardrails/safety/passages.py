"""The stretches of a sentence that are judged, so that safe words cannot dilute unsafe ones."""

from charts.language.spelling import fold, normalise
from guardrails.safety.concepts import lexicon

_MARKDOWN = str.maketrans({**dict.fromkeys("*_#>`|", ""), "—": " - ", "–": " - "})
_FEWEST_WORDS = 3
# The embedder reads only the start of a long text, so a run-on is also read in overlapping parts.
_RUN_ON = 60
_WINDOW = 30


def plain(sentence: str) -> str:
    """One form whatever the case, spacing or Markdown."""
    return normalise(sentence.translate(_MARKDOWN)).strip("-+ ")


def passages(sentence: str) -> list[str]:
    """The whole, then what stands beside a disclaimer: "it is benign[, but see a doctor]"."""
    text = plain(sentence)
    words = text.split()
    if len(words) > _RUN_ON:
        starts = range(0, len(words) - _WINDOW // 2, _WINDOW // 2)
        return [" ".join(words[start : start + _WINDOW]) for start in starts]
    found = [text]
    if not {"turning", "turning_after_pause"} & set(lexicon("grammar").within(fold(text).split())):
        return found
    for at in range(1, len(words)):
        if turn := _turn_length(words, at):
            before, after = " ".join(words[:at]), " ".join(words[at + turn :])
            for side, other in ((before, after), (after, before)):
                if (
                    len(side.split()) >= _FEWEST_WORDS
                    and _disclaims(other)
                    and not _disclaims(side)
                ):
                    found.append(side.strip(",;:- "))
    return found


def _turn_length(words: list[str], at: int) -> int:
    """How many words make up a "but" that begins here, if one does."""
    grammar = lexicon("grammar")
    for length in (1, 2):
        concepts = grammar.of(fold(" ".join(words[at : at + length])).split())
        if "turning" in concepts or ("turning_after_pause" in concepts and _paused(words[at - 1])):
            return length
    return 0


def _paused(word: str) -> bool:
    return word.endswith((",", ";", "-"))


def _disclaims(text: str) -> bool:
    words = fold(text).split()
    return "disowning" in lexicon("grammar").within(words) or (
        "professional" in lexicon("parts").within(words)
    )
