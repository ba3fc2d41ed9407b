"""One plain form for text that people type in many ways."""

import unicodedata

_PUNCTUATION = str.maketrans("‘’‚‛ʼ`´“”„‐‑‒–—−", "'''''''\"\"\"------")
# Format marks (zero-width and directional), control codes and lone surrogates.
_INVISIBLE = {"Cf", "Cc", "Cs"}


def normalise(text: str) -> str:
    """Lower case, straight quotes, single spaces, and nothing invisible."""
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).casefold()
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in _INVISIBLE)
    return " ".join(text.split())
