"""Sentence embeddings for associative memory."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_LOADING = Lock()
# Few enough for the first jobs to make their calls while the texts of later ones are encoded.
_AT_ONCE = 32

type Embedder = Callable[[str], NDArray[np.float32]]


def load_embedder() -> Embedder:
    """Loads the embedder once. It gives unit vectors, as memories are ranked by the dot product."""
    with _LOADING:
        return _load()


@cache
def _load() -> Embedder:
    from sentence_transformers import SentenceTransformer

    from tomsim.models.local.hardware import worker_on_one_core
    from tomsim.models.local.weights import downloading

    with downloading(EMBEDDING_MODEL):
        encoder = SentenceTransformer(EMBEDDING_MODEL, device="cpu")
    encode = partial(
        encoder.encode, batch_size=_AT_ONCE // 2, normalize_embeddings=True, show_progress_bar=False
    )
    return BatchEmbedder(encode, worker_on_one_core())


class BatchEmbedder:
    """Encodes waiting texts together, each only once and in the order in which they came."""

    def __init__(self, encode: Callable[[list[str]], Any], worker: Executor) -> None:
        self._encode, self._worker = encode, worker
        self._lock = Lock()
        self._waiting: deque[tuple[str, Future[NDArray[np.float32]]]] = deque()
        self._ordered = lru_cache(maxsize=4096)(self._enqueue)

    def __call__(self, text: str) -> NDArray[np.float32]:
        with self._lock:
            future = self._ordered(text)
        return future.result()

    def order(self, texts: Iterable[str]) -> None:
        """Begins on texts that will be asked for."""
        with self._lock:
            for text in texts:
                self._ordered(text)

    def _enqueue(self, text: str) -> Future[NDArray[np.float32]]:
        future: Future[NDArray[np.float32]] = Future()
        self._waiting.append((text, future))
        self._worker.submit(self._work)
        return future

    def _work(self) -> None:
        with self._lock:
            batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), _AT_ONCE))]
        try:
            vectors = self._encode([text for text, _ in batch]) if batch else []
        except Exception as error:
            for _, future in batch:
                future.set_exception(error)
            return
        for (_, future), vector in zip(batch, vectors, strict=True):
            future.set_result(np.array(vector, dtype=np.float32))
