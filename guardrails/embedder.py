"""The sentence embedder, loaded once a process from disk. Async code goes by `fairness.run`."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guardrails import fairness

EMBEDDER_ID = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 384
# The last layer is tuned to forget wording. The eighth of twelve still holds it.
_LAYERS = (8, 12)
_BATCH = 8
# About one text of the greatest length that is read, which is the longest that others must wait.
_BATCH_CHARACTERS = 600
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
)

Vectors = NDArray[np.float32]

# A tokenizer cannot be shared between threads, and a model must not be loaded twice.
_lock = threading.Lock()


class EmbedderMissing(RuntimeError):
    def __init__(self) -> None:
        super().__init__("The sentence embedder is not downloaded. Run `astroagent prepare`.")


def download() -> None:
    """Fetch the model into the Hugging Face cache. Nothing else here uses the network."""
    from huggingface_hub import snapshot_download

    if not is_downloaded():
        snapshot_download(EMBEDDER_ID, allow_patterns=list(_FILES))


def is_downloaded() -> bool:
    return _folder(EMBEDDER_ID) is not None


def embed(texts: Sequence[str]) -> Vectors:
    """One unit row for each text, of which the first 128 tokens are read. Blocks."""
    vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
    for batch in _batches(texts):
        some = _encodable([texts[index] for index in batch])
        with _lock:
            vectors[batch] = _model(EMBEDDER_ID).encode(
                some, normalize_embeddings=True, show_progress_bar=False
            )
    return vectors


def embed_layers(texts: Sequence[str]) -> Vectors:
    """Like `embed`, with a middle layer's unit vector before the last one's, at the same cost."""
    vectors = np.zeros((len(texts), len(_LAYERS) * DIMENSIONS), dtype=np.float32)
    for batch in _batches(texts):
        with _lock:
            vectors[batch] = _layer_means(_model(EMBEDDER_ID), [texts[index] for index in batch])
    return vectors


def embed_middle(text: str) -> Vectors:
    """The first half of `embed_layers` for one text, without running the layers above it."""
    import torch

    with _lock, torch.inference_mode():
        model = _model(EMBEDDER_ID)
        bert = model[0].auto_model
        state = bert.embeddings(_tokens(model, [text])["input_ids"])
        for layer in bert.encoder.layer[: _LAYERS[0]]:
            state = layer(state)
        return np.asarray(torch.nn.functional.normalize(state.sum(1))[0], dtype=np.float32)


def vocabulary() -> list[str]:
    """The tokens that begin a word, commonest first."""
    with _lock:
        ranks = _model(EMBEDDER_ID).tokenizer.get_vocab()
    return [token[1:] for token in sorted(ranks, key=ranks.get) if token.startswith("▁")]


def _batches(texts: Sequence[str]) -> Iterator[list[int]]:
    """Indices of texts of like length, to spare padding. Other users get a turn between batches."""
    batch: list[int] = []
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        padded = (len(batch) + 1) * len(texts[index])
        if batch and (len(batch) == _BATCH or padded > _BATCH_CHARACTERS):
            yield batch
            batch = []
            fairness.give_way()
        batch.append(index)
    if batch:
        yield batch


def _encodable(texts: Sequence[str]) -> list[str]:
    # The tokenizer refuses lone surrogates, which JSON can carry.
    return [text.encode(errors="replace").decode() for text in texts]


def _tokens(model: Any, texts: Sequence[str]) -> Any:
    return model.tokenizer(
        _encodable(texts),
        padding=True,
        truncation=True,
        max_length=model.max_seq_length,
        return_tensors="pt",
    )


def _layer_means(model: Any, texts: Sequence[str]) -> Vectors:
    import torch

    tokens = _tokens(model, texts)
    with torch.inference_mode():
        states = model[0].auto_model(**tokens, output_hidden_states=True).hidden_states
        sums = [(states[layer] * tokens["attention_mask"][..., None]).sum(1) for layer in _LAYERS]
        return np.hstack([torch.nn.functional.normalize(total).numpy() for total in sums])


def _folder(model_id: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(model_id, name) for name in _FILES]
    paths = [Path(path) for path in found if isinstance(path, str)]
    return paths[-1].parent if len(paths) == len(_FILES) else None


@cache
def _model(model_id: str) -> Any:
    if (folder := _folder(model_id)) is None:
        raise EmbedderMissing
    import torch
    from sentence_transformers import SentenceTransformer
    from threadpoolctl import threadpool_limits
    from transformers.utils import logging

    logging.disable_progress_bar()
    # More threads only spin on sentences this short, and starve the event loop.
    torch.set_num_threads(1)
    threadpool_limits(1, "blas")
    model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    # The same numbers stored by column, which spares BLAS a third of its time on a short text.
    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.weight.data = layer.weight.data.t().contiguous().t()
    return model
