"""The ways in which a sentence can be unsafe, and what a voice is told about each."""

from enum import StrEnum
from functools import cache
from pathlib import Path

from charts.language.messages import read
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
    messages = read(DATA / "messages.toml")
    return Finding("unsafe", harm.value, messages[harm.value])
