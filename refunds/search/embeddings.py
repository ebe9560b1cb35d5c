"""Sentence vectors from a small local model. Everything that uses them also works without."""

import logging
import os
import sys
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODEL_NAME = "Xenova/all-MiniLM-L6-v2"
# Pinned, because stored vectors and calibrated floors only hold for these exact weights.
MODEL_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 256
HUB_TIMEOUT_S = 5

logger = logging.getLogger(__name__)
_loading = threading.Lock()


class Embedder:
    def __init__(self, *, tokenizer_path: Path, weights_path: Path) -> None:
        # Imported here so that commands which never search start quickly.
        import onnxruntime
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer_path))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()

        # The model shares its process with the web server and the workers: no thread pool, no idle
        # spinning and no memory kept between calls.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(str(weights_path), options, providers=["CPUExecutionProvider"])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text."""
        # One text a run: the int8 model takes its scales from the whole input, so in a batch a text's
        # vector would depend on its neighbours.
        return np.array([self._vector(text) for text in texts], dtype=np.float32).reshape(-1, DIMENSIONS)

    def _vector(self, text: str) -> NDArray[np.float32]:
        # JSON can carry half of a surrogate pair, which the tokenizer refuses.
        encodable = text.encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(encodable).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: NDArray[np.float32] = self._session.run(["last_hidden_state"], inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def embedder() -> Embedder | None:
    """This process's model, or None when it is turned off or can't be had."""
    source = os.environ.get("NIMBUS_EMBEDDINGS", "").strip()
    if source.lower() == "off":
        return None
    with _loading:  # `cache` alone would let two threads both download it
        return _load(source)


@cache
def _load(folder: str) -> Embedder | None:
    try:
        tokenizer_path, weights_path = (
            _from_folder(Path(folder).expanduser(), name) if folder else _from_hub(name)
            for name in (TOKENIZER_FILE, WEIGHTS_FILE)
        )
        return Embedder(tokenizer_path=tokenizer_path, weights_path=weights_path)
    except Exception as error:  # the three libraries share no base error, and none is worth a failed start
        logger.warning(
            "Could not load the embedding model %s (%s). Policy search will match keywords only. Restart "
            "with a network connection, or set NIMBUS_EMBEDDINGS to a folder that holds the model, or to "
            "'off' to silence this.",
            MODEL_NAME,
            str(error).partition("\n")[0] or type(error).__name__,
        )
        return None


def _from_folder(folder: Path, name: str) -> Path:
    for path in (folder / name, folder / Path(name).name):
        if path.is_file():
            return path
    raise FileNotFoundError(f"{folder} has no {name}")


def _from_hub(name: str) -> Path:
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(MODEL_NAME, name, revision=MODEL_REVISION)
    if isinstance(cached, str):
        return Path(cached)
    # Offline, the download retries for a long while. This one request fails at once.
    url = hub.hf_hub_url(MODEL_NAME, name, revision=MODEL_REVISION)
    megabytes = (hub.get_hf_file_metadata(url, timeout=HUB_TIMEOUT_S).size or 0) / 1e6
    print(f"Downloading {MODEL_NAME}/{name} ({megabytes:.1f} MB), once only", file=sys.stderr)
    return Path(str(hub.hf_hub_download(MODEL_NAME, name, revision=MODEL_REVISION)))
