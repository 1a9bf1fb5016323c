"""Batched scoring and decoding, for encoder-decoder and for decoder-only networks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import GenerationConfig, LogitsProcessorList, StoppingCriteriaList
from transformers.modeling_outputs import BaseModelOutput

from tomsim.models.local.decoding import Draft, SentenceEnd, TokenPicker
from tomsim.models.local.weights import Weights

type Tokens = tuple[int, ...]

# Prompt tokens in one batch. Scoring gains nothing from more on a CPU; decoding does.
SCORING_TOKENS = 1536
DECODING_TOKENS = 6144


@dataclass(frozen=True)
class Scoring:
    prompt: Tokens
    continuations: tuple[Tokens, ...]


class Network(ABC):
    def __init__(self, weights: Weights) -> None:
        self.module = weights.network
        self.tokenizer = weights.tokenizer
        ends = self.module.generation_config.eos_token_id
        self.ends: list[int] = (
            ends if isinstance(ends, list) else [ends or self.tokenizer.eos_token_id]
        )
        self.pad: int = self.tokenizer.pad_token_id or 0
        # A checkpoint's own sampling settings must not leak into an experiment.
        self.module.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            eos_token_id=self.ends,
            pad_token_id=self.pad,
            decoder_start_token_id=getattr(self.module.config, "decoder_start_token_id", None),
        )
        limits = (
            self.tokenizer.model_max_length,
            getattr(self.module.config.get_text_config(), "max_position_embeddings", None),
        )
        self.limit: int = min(limit for limit in limits if limit)

    @abstractmethod
    def frame(self, prompt: str) -> tuple[str, Tokens]:
        """The prompt as the network reads it, in text and in tokens."""

    @abstractmethod
    def fits(self, prompt: Tokens, reply_length: int) -> bool: ...

    @abstractmethod
    def _next_token_logits(
        self, prompts: Sequence[Tokens], rows: Sequence[tuple[int, Tokens]]
    ) -> list[torch.Tensor]:
        """For each (prompt position, reply so far): logits before and after each reply token."""

    @abstractmethod
    def _decoding_inputs(self, drafts: Sequence[Draft]) -> tuple[dict[str, Any], list[Tokens]]:
        """Arguments for `generate`, and the part of each opening that they do not yet hold."""

    def tokens(self, text: str) -> Tokens:
        return tuple(self.tokenizer.encode(text, add_special_tokens=False))

    def text(self, tokens: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(tokens), skip_special_tokens=True))

    def can_represent(self, tokens: Tokens) -> bool:
        unknown = self.tokenizer.unk_token_id
        # Byte-level tokenizers represent everything, and give a control token this name.
        controls = (self.tokenizer.bos_token_id, self.tokenizer.eos_token_id)
        return unknown in controls or unknown not in tokens

    def score(self, scorings: Sequence[Scoring]) -> list[list[float]]:
        """The summed log probability of every continuation."""
        return _in_batches(scorings, self._score_batch, SCORING_TOKENS)

    def decode(self, drafts: Sequence[Draft]) -> list[tuple[Tokens, bool]]:
        """Each reply with its opening, and whether the network itself ended it."""
        return _in_batches(drafts, self._decode_batch, DECODING_TOKENS)

    def _score_batch(self, batch: Sequence[Scoring]) -> list[list[float]]:
        # One-token answers to a prompt, such as the points of a scale, share one row.
        rows = sorted({(n, c[:-1]) for n, s in enumerate(batch) for c in s.continuations})
        logits = self._next_token_logits([scoring.prompt for scoring in batch], rows)
        tables = {row: x.float().log_softmax(-1) for row, x in zip(rows, logits, strict=True)}
        return [
            [float(tables[n, c[:-1]][range(len(c)), list(c)].sum()) for c in scoring.continuations]
            for n, scoring in enumerate(batch)
        ]

    def _decode_batch(self, batch: Sequence[Draft]) -> list[tuple[Tokens, bool]]:
        inputs, forced = self._decoding_inputs(batch)
        picker = TokenPicker(batch, forced, self.ends)
        self.module.generate(
            **inputs,
            do_sample=False,
            max_new_tokens=max(len(f) + d.max_tokens for f, d in zip(forced, batch, strict=True)),
            logits_processor=LogitsProcessorList([picker]),
            stopping_criteria=StoppingCriteriaList([SentenceEnd(picker, self.text)]),
        )
        return [(tuple(row.tokens), row.ended) for row in picker.rows]

    def _padded(self, rows: Sequence[Tokens], left: bool) -> tuple[torch.Tensor, torch.Tensor]:
        width = max(map(len, rows))
        ids = torch.full((len(rows), width), self.pad)
        mask = torch.zeros_like(ids)
        for n, row in enumerate(rows):
            span = slice(width - len(row), width) if left else slice(0, len(row))
            ids[n, span] = torch.tensor(row)
            mask[n, span] = 1
        return ids.to(self.module.device), mask.to(self.module.device)


class EncoderDecoder(Network):
    def frame(self, prompt: str) -> tuple[str, Tokens]:
        return prompt, tuple(self.tokenizer.encode(prompt))

    def fits(self, prompt: Tokens, reply_length: int) -> bool:
        return max(len(prompt), reply_length) <= self.limit

    def _encode(self, prompts: Sequence[Tokens]) -> tuple[torch.Tensor, torch.Tensor]:
        ids, mask = self._padded(prompts, left=False)
        step = max(1, SCORING_TOKENS // ids.shape[1])
        states = [
            self.module.get_encoder()(input_ids=some, attention_mask=masks).last_hidden_state
            for some, masks in zip(torch.split(ids, step), torch.split(mask, step), strict=True)
        ]
        return torch.cat(states), mask

    def _next_token_logits(
        self, prompts: Sequence[Tokens], rows: Sequence[tuple[int, Tokens]]
    ) -> list[torch.Tensor]:
        states, mask = self._encode(prompts)
        owners = [owner for owner, _ in rows]
        start = self.module.config.decoder_start_token_id
        logits = self.module(
            encoder_outputs=(states[owners],),
            attention_mask=mask[owners],
            decoder_input_ids=self._padded([(start, *reply) for _, reply in rows], left=False)[0],
            use_cache=False,
        ).logits
        return [logits[n, : len(reply) + 1] for n, (_, reply) in enumerate(rows)]

    def _decoding_inputs(self, drafts: Sequence[Draft]) -> tuple[dict[str, Any], list[Tokens]]:
        states, mask = self._encode([draft.prompt for draft in drafts])
        given = min(len(draft.opening) for draft in drafts)
        start = self.module.config.decoder_start_token_id
        openings = [(start, *draft.opening[:given]) for draft in drafts]
        inputs = {
            "encoder_outputs": BaseModelOutput(last_hidden_state=states),
            "attention_mask": mask,
            "decoder_input_ids": self._padded(openings, left=False)[0],
        }
        return inputs, [draft.opening[given:] for draft in drafts]


class DecoderOnly(Network):
    def frame(self, prompt: str) -> tuple[str, Tokens]:
        if not self.tokenizer.chat_template:
            return f"{prompt}\n", tuple(self.tokenizer.encode(f"{prompt}\n"))
        text = self.tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        return text, self.tokens(text)

    def fits(self, prompt: Tokens, reply_length: int) -> bool:
        return len(prompt) + reply_length <= self.limit

    def _next_token_logits(
        self, prompts: Sequence[Tokens], rows: Sequence[tuple[int, Tokens]]
    ) -> list[torch.Tensor]:
        ids, mask = self._padded([prompts[owner] + reply for owner, reply in rows], left=True)
        logits = self.module(
            input_ids=ids,
            attention_mask=mask,
            position_ids=(mask.cumsum(-1) - 1).clamp(min=0),
            logits_to_keep=max(len(reply) for _, reply in rows) + 1,
            use_cache=False,
        ).logits
        return [logits[n, -len(reply) - 1 :] for n, (_, reply) in enumerate(rows)]

    def _decoding_inputs(self, drafts: Sequence[Draft]) -> tuple[dict[str, Any], list[Tokens]]:
        ids, mask = self._padded([draft.prompt + draft.opening for draft in drafts], left=True)
        return {"input_ids": ids, "attention_mask": mask}, [() for _ in drafts]


def network_for(weights: Weights) -> Network:
    encodes = weights.network.config.is_encoder_decoder
    return EncoderDecoder(weights) if encodes else DecoderOnly(weights)


def _in_batches[Job: (Scoring, Draft), Result](
    jobs: Sequence[Job], work: Callable[[Sequence[Job]], list[Result]], budget: int
) -> list[Result]:
    """Works on each distinct job once, in batches of similar length."""
    results: dict[Job, Result] = {}
    with torch.inference_mode():
        for batch in _batches(sorted(dict.fromkeys(jobs), key=lambda j: len(j.prompt)), budget):
            results.update(zip(batch, work(batch), strict=True))
    return [results[job] for job in jobs]


def _batches[Job: (Scoring, Draft)](jobs: Sequence[Job], budget: int) -> Iterator[list[Job]]:
    batch: list[Job] = []
    for job in jobs:
        if batch and (len(batch) + 1) * len(job.prompt) > budget:
            yield batch
            batch = []
        batch.append(job)
    if batch:
        yield batch
