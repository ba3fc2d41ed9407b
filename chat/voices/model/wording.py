"""The prompts, which live in data/prompts.toml."""

from pathlib import Path

from charts.language.messages import read

PROMPTS = read(Path(__file__).parent / "data/prompts.toml")


def as_data(text: str) -> str:
    """Fence off text that others wrote. It cannot close the fence, having no `<` left."""
    return f"<data>\n{text.replace('<', '‹')}\n</data>"
