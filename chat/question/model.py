"""The heads that hear a question, and the rows that they are fitted on."""

from pathlib import Path

from charts.language.messages import FOLDER
from chat.question import network, telltales
from guardrails.classifier.stored import Stored

_DATA = Path(__file__).parent / "data"
ROWS = sorted(_DATA.glob("train/**/*.jsonl"))
_SOURCES = (*ROWS, telltales.FILE, *sorted(FOLDER.glob("*/words/matters.toml")))
HEADS = Stored(_DATA / "heads.npz", "question-heads.npz", _SOURCES, network.load, network.save)
