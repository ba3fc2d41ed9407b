"""The prompts, which live in data/prompts.toml."""

import tomllib
from pathlib import Path

PROMPTS = tomllib.loads((Path(__file__).parent / "data/prompts.toml").read_text(encoding="utf-8"))


def as_data(text: str) -> str:
    """Fence off text that others wrote. It cannot close the fence, having no `<` left."""
    return f"<data>\n{text.replace('<', '‹')}\n</data>"
