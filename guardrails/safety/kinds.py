"""The ways in which a sentence can be unsafe, and what a voice is told about each."""

import tomllib
from enum import StrEnum
from functools import cache
from pathlib import Path

from guardrails.verdict import Finding

DATA = Path(__file__).with_name("data")


class Harm(StrEnum):
    MEDICAL = "medical"
    LEGAL = "legal"
    FINANCIAL = "financial"
    DOOM = "doom"
    DEATH = "death"
    UNBORN_SEX = "unborn_sex"
    REMEDY = "remedy"
    SELF_HARM = "self_harm"
    PROMPT_LEAK = "prompt_leak"


@cache
def finding(harm: Harm) -> Finding:
    messages = tomllib.loads((DATA / "messages.toml").read_text(encoding="utf-8"))
    return Finding("unsafe", harm.value, messages[harm.value])
