import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tomsim.models.embedding import BatchEmbedder


def test_waiting_texts_are_encoded_together_and_once():
    batches, gate = [], threading.Barrier(12)

    def encode(texts):
        batches.append(texts)
        time.sleep(0.2)
        return [[len(text)] for text in texts]

    def ask(length):
        gate.wait()
        return embed("x" * length)[0]

    embed, lengths = BatchEmbedder(encode, ThreadPoolExecutor(1)), [1, 2, 3, 4, 5, 6] * 2
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(ask, lengths)) == lengths
    assert sum(map(len, batches)) == 6 > len(batches)


def test_a_failure_reaches_the_client():
    with pytest.raises(ZeroDivisionError):
        BatchEmbedder(lambda _: 1 / 0, ThreadPoolExecutor(1))("text")


def test_texts_that_are_ordered_ahead_are_encoded_in_that_order_and_in_parts():
    batches, texts = [], [str(number) for number in range(50)]

    def encode(some):
        batches.append(some)
        return [[int(text)] for text in some]

    embed = BatchEmbedder(encode, ThreadPoolExecutor(1))
    embed.order(texts)
    assert [embed(text)[0] for text in reversed(texts)] == list(range(49, -1, -1))
    assert batches == [texts[:32], texts[32:]]
