"""Runs Llama-like decoders so that a beginning which prompts share is computed once.

The tokens of a batch form a tree. Its new nodes go through the module as one sequence with no
padding, and each attends to the stored keys and values of the nodes that lead to it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from tomsim.models.local.engine import Engine, PartialReply, Scoring, Tokens, log_likelihoods
from tomsim.models.local.trees import TokenTree

ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3", "smollm3")
_ATTENTION = "tomsim_tree"
# Fetching a key costs as much as attending to it this many times.
_FETCH = 8


@dataclass
class _Group:
    """Nodes that attend in one call, since they see nearly the same keys."""

    paths: list[list[int]] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)
    nodes: list[int] = field(default_factory=list)
    keys: set[int] = field(default_factory=set)

    def waste(self, path: list[int], nodes: list[int]) -> int:
        """The pairs of a query and a key that taking these nodes in would add."""
        together = (len(self.nodes) + len(nodes) + _FETCH) * len(self.keys.union(path))
        apart = (len(self.nodes) + _FETCH) * len(self.keys) + (len(nodes) + _FETCH) * len(path)
        return together - apart

    def add(self, path: list[int], nodes: list[int]) -> None:
        self.owners += [len(self.paths)] * len(nodes)
        self.paths.append(path)
        self.nodes += nodes
        self.keys.update(path)


@dataclass
class _Pass:
    """What the attention of every layer needs to know of one pass through the module."""

    stored: dict[tuple[int, str], torch.Tensor]
    capacity: int
    nodes: torch.Tensor
    groups: list[tuple[torch.Tensor, torch.Tensor]]
    """The keys of each group, and a mask with a row for each of its nodes."""

    def keep(self, layer: int, kind: str, new: torch.Tensor) -> torch.Tensor:
        if (layer, kind) not in self.stored:
            self.stored[layer, kind] = new.new_empty(self.capacity, new.shape[1], new.shape[3])
        return self.stored[layer, kind].index_copy_(0, self.nodes, new[0].transpose(0, 1))


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: object,
    *,
    scaling: float,
    tree_pass: _Pass,
    **_: object,
) -> tuple[torch.Tensor, None]:
    keys = tree_pass.keep(module.layer_idx, "keys", key)
    values = tree_pass.keep(module.layer_idx, "values", value)
    queries = torch.split(query, [len(mask) for _, mask in tree_pass.groups], dim=2)
    results = [
        scaled_dot_product_attention(
            some,
            keys.index_select(0, seen).transpose(0, 1)[None],
            values.index_select(0, seen).transpose(0, 1)[None],
            attn_mask=mask,
            scale=scaling,
            enable_gqa=True,
        ).transpose(1, 2)
        for some, (seen, mask) in zip(queries, tree_pass.groups, strict=True)
    ]
    return torch.cat(results, dim=1), None


AttentionInterface.register(_ATTENTION, _attend)


def can_share_prefixes(config: Any) -> bool:
    """Whether it is Llama-like, with no window, and no positions scaled by the input's length."""
    scaling = (getattr(config, "rope_parameters", None) or {}).get("rope_type", "default")
    return (
        config.model_type in ARCHITECTURES
        and not getattr(config, "sliding_window", None)
        and scaling in ("default", "linear", "llama3", "yarn")
    )


class PrefixSharing(Engine):
    scoring_tokens = 2048
    decoding_tokens = 8192
    shares_prefixes = True

    def __init__(self, module: Any, kept_bytes: int = 2**30) -> None:
        """`kept_bytes` is the room for keys and values that later batches may use."""
        super().__init__(module)
        config = module.config
        heads = config.num_attention_heads
        width = getattr(config, "head_dim", None) or config.hidden_size // heads
        per_node = 2 * config.num_hidden_layers * config.num_key_value_heads * width
        self._usual_capacity: int = kept_bytes // (per_node * module.dtype.itemsize)
        # A GPU takes large passes, and wasted pairs cost it less than more calls do.
        self._pass_tokens, self._most_waste = (
            (512, 2**11) if self.device.type == "cpu" else (8192, 2**20)
        )
        self._capacity = 0
        self._tree = TokenTree()
        self._stored: dict[tuple[int, str], torch.Tensor] = {}

    def forget(self) -> bool:
        had_spare = self._usual_capacity > 0
        self._usual_capacity //= 4
        self._capacity, self._tree, self._stored = 0, TokenTree(), {}
        return had_spare

    def score(self, batch: Sequence[Scoring]) -> list[list[float]]:
        wanted = [(job.prompt + c[:-1], len(c)) for job in batch for c in job.continuations]
        logits, rows = self._logits(wanted)
        found = iter(rows)
        return log_likelihoods(
            logits, batch, [[next(found) for _ in j.continuations] for j in batch]
        )

    def decode(self, batch: Sequence[PartialReply]) -> None:
        room = sum(row.job.max_tokens for row in batch)
        while batch := [row for row in batch if not row.done]:
            logits, rows = self._logits([((*r.job.prompt, *r.tokens), 1) for r in batch], room)
            logits, room = logits.cpu(), 0
            for reply, (row,) in zip(batch, rows, strict=True):
                reply.pick(logits[row])

    def _logits(
        self, wanted: Sequence[tuple[Tokens, int]], room: int = 0
    ) -> tuple[torch.Tensor, list[list[int]]]:
        """Logits after so many last tokens of each sequence, and the rows that hold them."""
        known, paths = self._add([tokens for tokens, _ in wanted], room)
        ends = [path[len(path) - count :] for path, (_, count) in zip(paths, wanted, strict=True)]
        outputs = {node for nodes in ends for node in nodes}
        rows: dict[int, int] = {}
        logits = []
        try:
            for groups in self._passes(paths, outputs.union(range(known, len(self._tree)))):
                nodes = [node for group in groups for node in group.nodes]
                kept = [n for n, node in enumerate(nodes) if node in outputs]
                rows |= {nodes[n]: len(rows) + offset for offset, n in enumerate(kept)}
                logits.append(self._run(groups, nodes, kept))
        except BaseException:
            self._tree = TokenTree()  # It has nodes whose keys were never stored.
            raise
        return torch.cat(logits or [torch.empty(0)]), [
            [rows[node] for node in nodes] for nodes in ends
        ]

    def _add(self, sequences: Sequence[Tokens], room: int) -> tuple[int, list[list[int]]]:
        """How many nodes were computed before, and each path. A full store is emptied."""
        known = len(self._tree)
        paths = [self._tree.add(tokens) for tokens in sequences]
        if len(self._tree) + room <= self._capacity:
            return known, paths
        self._tree = TokenTree()
        paths = [self._tree.add(tokens) for tokens in sequences]
        if len(self._tree) + room > self._capacity:
            self._capacity, self._stored = max(self._usual_capacity, len(self._tree) + room), {}
        return 0, paths

    def _passes(self, paths: Sequence[list[int]], due: set[int]) -> Iterator[list[_Group]]:
        groups: list[_Group] = []
        size = 0
        for path in paths:
            if not (nodes := [node for node in path if node in due]):
                continue
            due.difference_update(nodes)
            if groups and size + len(nodes) > self._pass_tokens:
                yield groups
                groups, size = [], 0
            if not groups or groups[-1].waste(path, nodes) > self._most_waste:
                groups.append(_Group())
            groups[-1].add(path, nodes)
            size += len(nodes)
        if groups:
            yield groups

    def _run(self, groups: Sequence[_Group], nodes: list[int], kept: list[int]) -> torch.Tensor:
        masks = [self._mask(group) for group in groups]
        config = self.module.config
        usual, config._attn_implementation = config._attn_implementation, _ATTENTION
        try:
            logits: torch.Tensor = self.module(
                input_ids=self._tensor([[self._tree.tokens[node] for node in nodes]]),
                position_ids=self._tensor([[self._tree.depths[node] for node in nodes]]),
                logits_to_keep=self._tensor(kept).long(),
                use_cache=False,
                tree_pass=_Pass(self._stored, self._capacity, self._tensor(nodes), masks),
            ).logits
        finally:
            config._attn_implementation = usual
        return logits[0]

    def _mask(self, group: _Group) -> tuple[torch.Tensor, torch.Tensor]:
        keys = np.array(sorted(group.keys))
        on_path = np.zeros((len(group.paths), len(keys)), dtype=bool)
        for row, path in zip(on_path, group.paths, strict=True):
            row[np.searchsorted(keys, path)] = True
        sees = on_path[group.owners] & (keys <= np.array(group.nodes)[:, None])
        return self._tensor(keys), self._tensor(np.where(sees, 0, -np.inf).astype("f")).to(
            self.module.dtype
        )
