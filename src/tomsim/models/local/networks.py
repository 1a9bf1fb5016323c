"""A network with its tokenizer: text in, and likelihoods or written tokens out."""

import logging
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
import torch
from transformers import GenerationConfig

from tomsim.models.interface import NO_SETTINGS, Generation
from tomsim.models.local.engine import Engine, PartialReply, Scoring, Tokens, Writing
from tomsim.models.local.framing import ChatFramer, PromptFraming, plain_framing
from tomsim.models.local.int8 import int8_copy
from tomsim.models.local.int8_decoder import Int8Decoder
from tomsim.models.local.plain import PlainDecoder, PlainEncoderDecoder
from tomsim.models.local.products import use_wide_products
from tomsim.models.local.templates import ChatTemplate
from tomsim.models.local.weights import Weights, fast_engine
from tomsim.models.spelling import spelling_of

_LOG = logging.getLogger("tomsim")


class Network:
    def __init__(self, weights: Weights) -> None:
        self.module = weights.network
        self.tokenizer = weights.tokenizer
        self.encodes: bool = self.module.config.is_encoder_decoder
        ends = self.module.generation_config.eos_token_id
        self.ends = ends if isinstance(ends, list) else [ends or self.tokenizer.eos_token_id]
        # Any token can pad, and a tokenizer may have added its own beyond the network's.
        pad = self.tokenizer.pad_token_id or 0
        pad = pad if pad < getattr(self.module.get_input_embeddings(), "num_embeddings", 0) else 0
        # A checkpoint's own sampling settings must not leak into an experiment.
        self.module.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            eos_token_id=self.ends,
            pad_token_id=pad,
            decoder_start_token_id=getattr(self.module.config, "decoder_start_token_id", None),
        )
        limits = (
            self.tokenizer.model_max_length,
            getattr(self.module.config.get_text_config(), "max_position_embeddings", None),
        )
        self.limit: int = min(limit for limit in limits if limit)
        self.tokens = lru_cache(maxsize=1024)(self._tokens)
        self.spelling = spelling_of(self.tokenizer)
        self._has_int8 = weights.precision == "fp32+int8"
        use_wide_products(self.module)
        self._exact = _checked_engine(self.module, is_rounded=weights.precision == "int8")
        self._plain = plain_engine(self.module)
        self._chat = None if self.encodes else self._chat_framer(weights.name)
        self.framing = cache(self._framing)
        self.framing(NO_SETTINGS)  # A template that cannot be used is refused before a run.

    def frame(self, prompt: str, settings: Generation = NO_SETTINGS) -> tuple[str, Tokens]:
        """The prompt as the network reads it, in text and in tokens."""
        text = self.framing(settings).text(prompt)
        # A chat template writes the special tokens itself.
        return text, tuple(self.tokenizer.encode(text, add_special_tokens=self._chat is None))

    def room(self, prompt: Tokens) -> int:
        """How many tokens may follow a prompt. It is negative if the prompt itself is too long."""
        return (
            self.limit if self.encodes and len(prompt) <= self.limit else self.limit - len(prompt)
        )

    def text(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(tokens), skip_special_tokens=True))

    def score(self, scorings: Sequence[Scoring], approximate: bool = False) -> list[list[float]]:
        """The summed log probability of every continuation."""
        engine = self._engine(approximate)
        return engine.run(scorings, engine.score)

    def rounds(self, approximate: bool) -> bool:
        """Whether int8 has a part in its scores."""
        return isinstance(self._exact, Int8Decoder) or (approximate and self._has_int8)

    def score_unrounded(self, scorings: Sequence[Scoring]) -> list[list[float]]:
        if isinstance(self._exact, Int8Decoder):
            return self._exact.score_unrounded(scorings)
        return self.score(scorings)

    def decode(
        self, generations: Sequence[Writing], approximate: bool = False
    ) -> list[tuple[Tokens, bool]]:
        """Each reply with its opening, and whether the network itself ended it."""
        engine = self._engine(approximate)

        def write(batch: Sequence[Writing]) -> list[tuple[Tokens, bool]]:
            rows = [PartialReply(generation, self.ends, self.text) for generation in batch]
            engine.decode(rows)
            return [(tuple(row.tokens), row.ended) for row in rows]

        return engine.run(generations, write)

    def think(self, writings: Sequence[Writing]) -> list[Tokens]:
        """Each thinking, with its closing mark if it got that far."""

        def write(batch: Sequence[Writing]) -> list[Tokens]:
            rows = [PartialReply(writing, self.ends, self.marked_text) for writing in batch]
            self._plain.decode(rows)
            return [tuple(row.tokens) for row in rows]

        # The fast engine would set memory aside for the whole cap.
        return self._plain.run(writings, write)

    def marked_text(self, tokens: Sequence[int]) -> str:
        """The text with its special tokens."""
        return str(self.tokenizer.decode(list(tokens), clean_up_tokenization_spaces=False))

    def _chat_framer(self, name: str) -> ChatFramer | None:
        if not self.tokenizer.chat_template:
            return None
        added = " ".join(sorted(self.tokenizer.get_added_vocab()))
        return ChatFramer(ChatTemplate(name, self.tokenizer), added, self._probability)

    def _framing(self, settings: Generation) -> PromptFraming:
        if settings.system:
            settings = settings.model_copy(
                update={"system": self.spelling.respell(settings.system)}
            )
        if self._chat:
            return self._chat.framing(settings)
        return plain_framing(settings, "" if self.encodes else "\n")

    def _probability(self, text: str, continuations: Sequence[str]) -> float:
        job = Scoring(self._tokens(text), tuple({self._tokens(c): 0 for c in continuations}))
        return float(np.exp(self._plain.run([job], self._plain.score)[0]).sum())

    def _tokens(self, text: str) -> Tokens:
        return tuple(self.tokenizer.encode(text, add_special_tokens=False))

    def _engine(self, approximate: bool) -> Engine:
        return self._int8 if approximate and self._has_int8 else self._exact

    @cached_property
    def _int8(self) -> Engine:
        return type(self._exact)(int8_copy(self.module, self._exact.exact_layers()))


def plain_engine(module: Any) -> Engine:
    return (PlainEncoderDecoder if module.config.is_encoder_decoder else PlainDecoder)(module)


def _checked_engine(module: Any, is_rounded: bool = False) -> Engine:
    """The fast engine if it agrees with transformers, on whose changeable insides it relies."""
    plain = plain_engine(module)
    kind = Int8Decoder if is_rounded else fast_engine(module.config)
    is_spread = len({weights.device for weights in module.parameters()}) > 1
    # In fp16, T5 keeps some of its layers in fp32.
    is_mixed = module.config.is_encoder_decoder and module.dtype == torch.float16
    if kind is None or is_spread or is_mixed:
        return plain
    trial = [Scoring((11, 12, 13), ((14, 15), (16, 17))), Scoring((11, 18), ((19,),))]
    with torch.inference_mode():
        expected = np.concatenate(plain.score(trial))
        try:
            fast = kind(module)
            scores = np.concatenate(fast.run(trial, fast.score))
            error = np.abs(scores / expected - 1).max()
        except (AttributeError, LookupError, TypeError, ValueError, RuntimeError):
            error = np.inf
    if error <= (1e-3 if module.dtype == torch.float32 and not is_rounded else 0.1):
        return fast
    _LOG.warning("the fast path disagrees with transformers on this model, so the slow one is used")
    return plain
