"""Makes the embedder that is served from the published one. Run as a process of its own.

This is the only module that imports torch, which would double the memory of a server.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from sentence_transformers import SentenceTransformer

from guardrails import embedder

# The last layer is tuned to forget wording. The eighth of twelve still holds it.
_LAYERS = (8, 12)
_SAMPLES = Path(__file__).with_name("data") / "embedder_samples.txt"
_LEAST_COSINE = 0.95


class _LayerMeans(torch.nn.Module):  # type: ignore[misc]
    """From the word vectors of one text to a unit vector for each of the layers."""

    def __init__(self, bert: torch.nn.Module) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        state, means = self.bert.embeddings(inputs_embeds=words[None]), []
        for depth, layer in enumerate(self.bert.encoder.layer, start=1):
            state = layer(state)
            if depth in _LAYERS:
                means.append(torch.nn.functional.normalize(state.mean(1))[0])
        return torch.cat(means)


def export(source: Path, target: Path) -> None:
    """`target` appears whole, and only once it agrees with the original on this processor."""
    original = SentenceTransformer(
        str(source),
        device="cpu",
        local_files_only=True,
        model_kwargs={"attn_implementation": "eager"},
    )
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.mkdir()
        shutil.copyfile(source / embedder.TOKENIZER, draft / embedder.TOKENIZER)
        _write(original[0].auto_model, Path(scratch) / "float.onnx", draft)
        _check(original, embedder.Model(draft))
        try:
            draft.rename(target)
        except OSError:
            # Another process may have finished first.
            if not (target / embedder.GRAPH).exists():
                raise


def _write(bert: torch.nn.Module, unquantised: Path, folder: Path) -> None:
    words = bert.embeddings.word_embeddings.weight.detach()
    np.save(folder / embedder.WORDS, words.half().numpy())
    torch.onnx.export(
        _LayerMeans(bert).eval(),
        (words[:8],),
        str(unquantised),
        input_names=["words"],
        dynamic_axes={"words": {0: "tokens"}},
        opset_version=17,
        dynamo=False,
    )
    quantize_dynamic(
        unquantised,
        folder / embedder.GRAPH,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,  # or products overflow on x86 processors that lack VNNI
    )


def _check(original: SentenceTransformer, exported: embedder.Model) -> None:
    texts = _SAMPLES.read_text(encoding="utf-8").splitlines()
    expected = original.encode(texts, normalize_embeddings=True, show_progress_bar=False)
    got = np.array([exported.layers(text)[-embedder.DIMENSIONS :] for text in texts])
    least = (expected * got).sum(axis=1).min()
    if not least >= _LEAST_COSINE:
        raise ValueError(f"it differs from the original on this processor (cosine {least:.3f})")


if __name__ == "__main__":
    try:
        export(*map(Path, sys.argv[1:]))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
