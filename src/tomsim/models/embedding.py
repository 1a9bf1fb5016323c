"""Sentence embeddings for associative memory."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tomsim.errors import InputError

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"

type Embedder = Callable[[str], NDArray[np.float32]]


@cache
def load_embedder() -> Embedder:
    """Gives unit vectors, because memories are ranked by the dot product."""
    from sentence_transformers import SentenceTransformer

    from tomsim.models.local.weights import quiet_transformers

    quiet_transformers()
    try:
        encoder = SentenceTransformer(EMBEDDING_MODEL, device="cpu")
    except OSError as error:
        raise InputError(
            f"{EMBEDDING_MODEL} cannot be loaded; the first run needs a network: {error}"
        ) from error
    # One thread does the work: torch would start a pool of its own in every calling thread.
    worker = ThreadPoolExecutor(max_workers=1)

    def encode(text: str) -> NDArray[np.float32]:
        vector = encoder.encode(text, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vector, dtype=np.float32)

    @lru_cache(maxsize=4096)
    def embed(text: str) -> NDArray[np.float32]:
        return worker.submit(encode, text).result()

    return embed
