"""Makes a run's calls one at a time through plain transformers."""

from collections import Counter
from functools import partial

import torch

from benchmarks.speed.rows import Row, timed
from benchmarks.speed.workload import Workload, passes
from tomsim.models.local.weights import Weights, load_weights
from tomsim.models.log import Call

# It takes so long that it gets a sample: each task once, from all of the items.
_SAMPLE = (0, 6, 12, 18, 9)


def beside_transformers(work: Workload, precision: str, target: int) -> Row:
    """In int8, which transformers lacks on a CPU, its layers are given tomsim's products."""
    weights = load_weights(work.name.removeprefix("hf/"), "auto", precision)
    uses = Counter(key for keys in work.simulations for key in keys)
    sample = [key for n in _SAMPLE for key in work.simulations[n]]
    _make(weights, work.calls[sample[0]])  # To warm up.
    seconds = {key: timed(partial(_make, weights, work.calls[key]))[0] for key in set(sample)}
    every = 60 * len(_SAMPLE) / sum(seconds[key] for key in sample)
    distinct = 60 * len(_SAMPLE) / sum(seconds[key] / uses[key] for key in sample)
    return Row(
        f"Every stage, {work.name} in {work.precision}",
        f"{work.rate:.1f} simulations a minute, and {every:.2f} for plain transformers in "
        f"{precision} ({distinct:.2f} if it too made identical calls only once)",
        f"{work.rate / every:.1f} times as many ({work.rate / distinct:.1f})",
        f"{target} times",
        work.rate >= target * every,
    )


@torch.inference_mode()
def _make(weights: Weights, call: Call) -> None:
    network, tokenizer = weights.network, weights.tokenizer
    encodes = network.config.is_encoder_decoder
    start = [network.config.decoder_start_token_id] if encodes else []
    for one in passes(call):
        asked = tokenizer.encode(one.prompt, add_special_tokens=encodes)
        given = start + tokenizer.encode(one.reply, add_special_tokens=False)
        parts = {"input_ids": asked + given}
        if encodes:
            parts = {"input_ids": asked, "decoder_input_ids": given}
        inputs = {name: torch.tensor([ids], device=network.device) for name, ids in parts.items()}
        if one.written:
            length = {"min_new_tokens": one.written, "max_new_tokens": one.written}
            network.generate(**inputs, **length, do_sample=False, use_cache=True)
        else:
            kept = {} if encodes else {"logits_to_keep": len(given) + 1}
            network(**inputs, **kept, use_cache=False).logits.log_softmax(-1).cpu()
