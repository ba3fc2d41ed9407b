"""The sentence embedder, loaded once a process from disk. Async code goes by `fairness.run`."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from guardrails import fairness

SOURCE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
# Stored vectors and fitted heads record this. Change its end whenever the export changes.
EMBEDDER_ID = f"{SOURCE}@{REVISION}-int8"
DIMENSIONS = 384
GRAPH, WORDS, TOKENIZER = "encoder.onnx", "words.npy", "sentencepiece.bpe.model"

_MOST_TOKENS = 128
_START, _END, _UNKNOWN = 0, 2, 3
# The repository also holds the same weights in four other formats.
_FILES = (
    "1_Pooling/config.json",
    "config.json",
    "config_sentence_transformers.json",
    "model.safetensors",
    "modules.json",
    "sentence_bert_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
    TOKENIZER,
)

Vectors = NDArray[np.float32]

_loading = threading.Lock()


class EmbedderMissing(RuntimeError):
    def __init__(self) -> None:
        super().__init__("The sentence embedder is not downloaded. Run `astroagent prepare`.")


class Model:
    """An export, as `embedder_export` writes it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from sentencepiece import SentencePieceProcessor

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # More threads only spin on sentences this short, and starve the event loop.
        options.intra_op_num_threads = 1
        self._graph = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        # Most of the model is this table. Mapped, it is read as needed and shared by all workers.
        self._words = np.load(folder / WORDS, mmap_mode="r")
        self.tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())

    def tokens(self, text: str) -> list[int]:
        # JSON can carry lone surrogates, which UTF-8 cannot.
        pieces = self.tokenizer.encode(text.encode(errors="replace").decode())[: _MOST_TOKENS - 2]
        # The model numbers each piece one higher than SentencePiece, whose 0 is the unknown one.
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]

    def layers(self, text: str) -> Vectors:
        words = self._words[self.tokens(text)].astype(np.float32)
        return np.asarray(self._graph.run(None, {"words": words})[0], dtype=np.float32)


def download() -> None:
    """Fetch the model and export it, into the Hugging Face cache. Only this uses the network."""
    from huggingface_hub import snapshot_download

    if is_downloaded():
        return
    source = snapshot_download(SOURCE, revision=REVISION, allow_patterns=list(_FILES))
    done = subprocess.run(
        [sys.executable, "-m", "guardrails.embedder_export", source, folder()],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        # A process that the system kills for its memory says nothing.
        said = done.stderr.strip().rpartition("\n")[2] if done.returncode > 0 else ""
        raise RuntimeError(said or "its export was stopped, perhaps for want of memory")


def load_ahead() -> None:
    """Begin loading on another core. Both libraries let go of the interpreter while they read."""
    if is_downloaded():
        _open_libraries()
        threading.Thread(target=_try_loading, name="embedder").start()


def folder() -> Path:
    return _folder(EMBEDDER_ID)


def is_downloaded() -> bool:
    return (folder() / GRAPH).exists()


def embed(texts: Sequence[str]) -> Vectors:
    """One unit row for each text, of which the first 128 tokens are read. Blocks."""
    return embed_layers(texts)[:, DIMENSIONS:]


def embed_layers(texts: Sequence[str]) -> Vectors:
    """Like `embed`, with a middle layer's unit vector before the last one's, at the same cost."""
    vectors = np.zeros((len(texts), 2 * DIMENSIONS), dtype=np.float32)
    # Never in batches: 8-bit scales would be shared, so a text's neighbours would sway its vector.
    for index, text in enumerate(texts):
        if index:
            fairness.give_way()
        vectors[index] = _model().layers(text)
    return vectors


def embed_middle(text: str) -> Vectors:
    """The first half of `embed_layers` for one text."""
    return _model().layers(text)[:DIMENSIONS]


def vocabulary() -> list[str]:
    """The tokens that begin a word, commonest first."""
    tokenizer = _model().tokenizer
    pieces = tokenizer.id_to_piece(list(range(len(tokenizer))))
    return [piece[1:] for piece in pieces if piece.startswith("▁")]


def _folder(embedder_id: str) -> Path:
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE).absolute() / "astroagent" / embedder_id.rpartition("/")[2]


def _model() -> Model:
    with _loading:
        return _loaded(EMBEDDER_ID)


@cache
def _loaded(embedder_id: str) -> Model:
    if not is_downloaded():
        raise EmbedderMissing
    _open_libraries()
    return Model(_folder(embedder_id))


def _try_loading() -> None:
    # Whoever first needs the embedder tries again, and reports the fault.
    with suppress(Exception):
        _model()


@cache
def _open_libraries() -> None:
    """Listing the open libraries can deadlock with another thread's import, so it is done first."""
    import onnxruntime  # noqa: F401
    import sentencepiece  # noqa: F401
    from threadpoolctl import threadpool_limits

    # The heads' products are as small as the embedder's.
    threadpool_limits(1, "blas")
