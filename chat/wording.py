"""The turn's own sentences, in the language that she wrote."""

import re
import tomllib
from functools import cache
from pathlib import Path


@cache
def _sentences() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "data/wording.toml").read_text(encoding="utf-8"))


def say(key: str, lang: str = "en", **values: str) -> str:
    wordings = _sentences()[key]
    return wordings.get(lang, wordings["en"]).format(**values)


def plain(text: str) -> str:
    """Someone's own words, made safe to put inside Markdown."""
    return re.sub(r"([\\`*_\[\]|~])", r"\\\1", " ".join(text.split()))
