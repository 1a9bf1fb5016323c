"""Runs T5's layers in a cheaper order than transformers does, to the same result.

The encoder takes prompts end to end, with no padding. The decoder takes all the continuations
of a prompt as one tree. It projects its few queries onto the encoder's states, where
transformers projects all of those states to keys and values in every layer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, batched
from typing import Any

import torch
from torch.nn.functional import gelu, pad, scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from tomsim.models.local.engine import Engine, PartialReply, Scoring, Tokens, log_likelihoods
from tomsim.models.local.hardware import on_each_core
from tomsim.models.local.int8 import Int8Linear
from tomsim.models.local.trees import TokenTree

ARCHITECTURES = ("t5", "mt5")


@dataclass
class _Decoding:
    """A row for each prompt: its encoding, and the keys and values of its reply so far."""

    states: torch.Tensor
    padding: torch.Tensor
    past: dict[int, tuple[torch.Tensor, torch.Tensor]]

    def keep(self, rows: list[int]) -> None:
        self.states, self.padding = self.states[rows], self.padding[rows]
        self.past = {n: (keys[rows], values[rows]) for n, (keys, values) in self.past.items()}


class T5(Engine):
    scoring_tokens = 16384
    decoding_tokens = 16384

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self._start: int = module.config.decoder_start_token_id
        self._heads: int = module.config.num_heads
        self._pass_tokens = 768 if self.device.type == "cpu" else 16384

    def exact_layers(self) -> list[torch.nn.Module]:
        crossings = [block.layer[1].EncDecAttention for block in self.module.decoder.block]
        return [*super().exact_layers(), *(f for one in crossings for f in (one.k, one.v))]

    def score(self, batch: Sequence[Scoring]) -> list[list[float]]:
        # One-token answers need one node, and would be padded to the size of a choice's tree.
        results: dict[Scoring, list[float]] = {}
        for is_short in (True, False):
            if some := [j for j in batch if (max(map(len, j.continuations)) == 1) == is_short]:
                results.update(zip(some, self._score(some), strict=True))
        return [results[job] for job in batch]

    def decode(self, batch: Sequence[PartialReply]) -> None:
        decoding = self._encode([row.job.prompt for row in batch])
        # Positions are relative, so padding on the left moves none.
        openings = [self._tensor([self._start, *row.tokens]) for row in batch]
        ids = pad_sequence(openings, batch_first=True, padding_value=-1, padding_side="left")
        real, ids = ids >= 0, ids.clamp(min=0)
        while True:
            places = torch.arange(real.shape[1], device=self.device)
            offsets = (places - places[-ids.shape[1] :, None])[None]
            sees = (real[:, None] & (offsets < 0)) | (offsets == 0)
            logits = self._logits(self._decode(decoding, ids, offsets, sees)[:, -1]).cpu()
            tokens = [reply.pick(row) for reply, row in zip(batch, logits, strict=True)]
            if not (rows := [n for n, reply in enumerate(batch) if not reply.done]):
                return
            if len(rows) < len(batch):
                decoding.keep(rows)
            batch, ids = [batch[n] for n in rows], self._tensor([[tokens[n]] for n in rows])
            real = pad(real[rows], (0, 1), value=True)

    def _score(self, batch: Sequence[Scoring]) -> list[list[float]]:
        trees = [TokenTree() for _ in batch]
        paths = [
            [tree.add((self._start, *tokens[:-1])) for tokens in job.continuations]
            for job, tree in zip(batch, trees, strict=True)
        ]
        ids = pad_sequence([self._tensor(tree.tokens) for tree in trees], batch_first=True)
        depths = pad_sequence([self._tensor(tree.depths) for tree in trees], batch_first=True)
        sees = torch.eye(ids.shape[1], dtype=torch.bool).repeat(len(batch), 1, 1)
        for mask, tree, own in zip(sees, trees, paths, strict=True):
            mask[: len(tree), : len(tree)] = torch.from_numpy(tree.sight(own))
        decoding = self._encode([job.prompt for job in batch])
        offsets = depths[:, None] - depths[:, :, None]
        hidden = self._decode(decoding, ids, offsets, sees.to(self.device))
        logits = self._logits(torch.cat([h[: len(t)] for h, t in zip(hidden, trees, strict=True)]))
        starts = accumulate(map(len, trees), initial=0)
        rows = [
            [[start + node for node in path] for path in own]
            for own, start in zip(paths, starts, strict=False)
        ]
        return log_likelihoods(logits, batch, rows)

    def _encode(self, prompts: Sequence[Tokens]) -> _Decoding:
        longest = max(map(len, prompts))
        places = torch.arange(longest, device=self.device)
        bias = _position_bias(self.module.encoder, (places - places[:, None])[None]).contiguous()
        step = max(1, self._pass_tokens // longest)

        def encode(some: Sequence[Tokens]) -> list[torch.Tensor]:
            return [state for few in batched(some, step) for state in self._encode_pass(few, bias)]

        states = on_each_core(encode, prompts) if self.device.type == "cpu" else encode(prompts)
        is_padding = places >= self._tensor([[len(prompt)] for prompt in prompts])
        padding = torch.zeros_like(is_padding, dtype=bias.dtype).masked_fill(is_padding, -torch.inf)
        return _Decoding(pad_sequence(states, batch_first=True), padding[:, None], {})

    def _encode_pass(self, prompts: Sequence[Tokens], bias: torch.Tensor) -> Sequence[torch.Tensor]:
        encoder, lengths = self.module.encoder, [len(prompt) for prompt in prompts]
        hidden = encoder.embed_tokens(self._tensor([[t for prompt in prompts for t in prompt]]))
        for block in encoder.block:
            attention = block.layer[0].SelfAttention
            normed = _norm(block.layer[0].layer_norm, hidden)
            parts = (self._by_head(f(normed)) for f in (attention.q, attention.k, attention.v))
            attended = [
                _attend(q, k, v, bias[:, :, :length, :length])
                for length, q, k, v in zip(
                    lengths, *(torch.split(p, lengths, 2) for p in parts), strict=True
                )
            ]
            hidden += attention.o(torch.cat(attended, dim=1))
            hidden += _feed_forward(block.layer[1], hidden)
        return torch.split(_norm(encoder.final_layer_norm, hidden)[0], lengths)

    def _decode(
        self, decoding: _Decoding, ids: torch.Tensor, offsets: torch.Tensor, sees: torch.Tensor
    ) -> torch.Tensor:
        """Decodes new tokens. `offsets` and `sees` relate each of them to every token so far."""
        decoder = self.module.decoder
        bias = torch.where(sees[:, None], _position_bias(decoder, offsets), -torch.inf)
        hidden = decoder.embed_tokens(ids)
        for n, block in enumerate(decoder.block):
            attention = block.layer[0].SelfAttention
            normed = _norm(block.layer[0].layer_norm, hidden)
            q, k, v = (self._by_head(f(normed)) for f in (attention.q, attention.k, attention.v))
            if n in decoding.past:
                k, v = (torch.cat(pair, 2) for pair in zip(decoding.past[n], (k, v), strict=True))
            decoding.past[n] = k, v
            hidden += attention.o(_attend(q, k, v, bias))
            hidden += self._look_at_prompt(block.layer[1], hidden, decoding)
            hidden += _feed_forward(block.layer[2], hidden)
        return _norm(decoder.final_layer_norm, hidden)

    def _look_at_prompt(self, layer: Any, hidden: torch.Tensor, decoding: _Decoding) -> Any:
        attention, (rows, tokens, width) = layer.EncDecAttention, hidden.shape
        to_keys, to_values = (
            f.weight.view(self._heads, -1, width) for f in (attention.k, attention.v)
        )
        queries = attention.q(_norm(layer.layer_norm, hidden)).view(rows * tokens, self._heads, -1)
        sought = (queries.transpose(0, 1) @ to_keys).transpose(0, 1).reshape(rows, -1, width)
        shares = torch.baddbmm(decoding.padding, sought, decoding.states.mT).softmax(-1)
        found = (shares @ decoding.states).view(rows * tokens, self._heads, width)
        values = (found.transpose(0, 1) @ to_values.mT).transpose(0, 1)
        return attention.o(values.reshape(rows, tokens, -1))

    def _by_head(self, projected: torch.Tensor) -> torch.Tensor:
        return projected.view(*projected.shape[:2], self._heads, -1).transpose(1, 2)

    def _logits(self, hidden: torch.Tensor) -> torch.Tensor:
        is_scaled = getattr(self.module.config, "scale_decoder_outputs", False)
        logits: torch.Tensor = self.module.lm_head(
            hidden * hidden.shape[-1] ** -0.5 if is_scaled else hidden
        )
        return logits


def _attend(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    return scaled_dot_product_attention(q, k, v, attn_mask=bias, scale=1).transpose(1, 2).flatten(2)


def _position_bias(stack: Any, offsets: torch.Tensor) -> torch.Tensor:
    first = stack.block[0].layer[0].SelfAttention
    buckets = first._relative_position_bucket(
        offsets,
        bidirectional=not first.is_decoder,
        num_buckets=first.relative_attention_num_buckets,
        max_distance=first.relative_attention_max_distance,
    )
    bias: torch.Tensor = first.relative_attention_bias(buckets)
    return bias.permute(0, 3, 1, 2)


def _norm(norm: Any, hidden: torch.Tensor) -> torch.Tensor:
    length = torch.linalg.vector_norm(hidden, dim=-1, keepdim=True, dtype=torch.float32)
    factor = length.square_().div_(hidden.shape[-1]).add_(norm.variance_epsilon).rsqrt_()
    normed: torch.Tensor = (hidden * factor).mul_(norm.weight).to(hidden.dtype)
    return normed


def _feed_forward(layer: Any, hidden: torch.Tensor) -> Any:
    dense, normed = layer.DenseReluDense, _norm(layer.layer_norm, hidden)
    if not hasattr(dense, "wi_1"):
        return dense(normed)
    gate = dense.wi_0(normed)
    if type(dense.act).__name__ != "NewGELUActivation":
        gate = dense.act(gate)
    elif isinstance(dense.wo, Int8Linear):
        gate = gelu(gate)  # Three times as fast, and off by far less than int8 is.
    else:
        gate = gelu(gate, approximate="tanh")  # In one operation, where transformers takes eight.
    return dense.wo(gate.mul_(dense.wi_1(normed)))
