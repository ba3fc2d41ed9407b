"""The heads of screening."""

from charts.language.romanising import SPELLINGS
from guardrails.classifier import weights
from guardrails.classifier.stored import Stored
from guardrails.screening import DATA

_SOURCES = (DATA / "concepts.toml", SPELLINGS, *sorted(DATA.glob("train/**/*.jsonl")))
HEADS = Stored(DATA / "heads.npz", "screening-heads.npz", _SOURCES, weights.load, weights.save)
# Beside these there is a head for each Rail and Kind.
STRUGGLING = "struggling"
WORRY = "worry"  # any rail, by wording alone: it chooses the pieces that are worth embedding
# Each head but that has a threshold, and crisis has a second, lower one by this name.
NEAR_CRISIS = "near crisis"
