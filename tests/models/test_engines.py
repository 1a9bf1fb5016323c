"""The fast engines against transformers' own passes, on small networks with random weights."""

import random

import numpy as np
import pytest
import torch
import transformers

from tomsim import InputError, RunStopped
from tomsim.models.local import networks, prefixes, products, t5, weights
from tomsim.models.local.engine import PartialReply, Scoring, Writing
from tomsim.models.local.hardware import has_int8
from tomsim.models.local.int8 import int8_copy

CPU = torch.device("cpu")
SIZES = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "head_dim": 16}
SIZES |= {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.2}
T5_SIZES = {"d_model": 64, "d_ff": 96, "d_kv": 8, "num_layers": 2, "num_heads": 4}
CONFIGS = {
    **{name: (name, SIZES | {"sliding_window": None}) for name in prefixes.ARCHITECTURES},
    "smollm3": ("smollm3", SIZES | {"no_rope_layers": [1, 0], "bos_token_id": None}),
    **{name: (name, T5_SIZES) for name in t5.ARCHITECTURES},
    "flan": ("t5", T5_SIZES | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}),
}
FAMILIES = pytest.mark.parametrize("name", ["llama", "flan"])


def build(name, **changes):
    kind, sizes = CONFIGS.get(name, (name, {}))
    ids = {"vocab_size": 60, "pad_token_id": 0, "eos_token_id": 1, "decoder_start_token_id": 0}
    config = transformers.AutoConfig.for_model(kind, **sizes | ids | changes)
    torch.manual_seed(0)
    return loader(config).from_config(config).eval()


def loader(config):
    encodes = config.is_encoder_decoder
    return transformers.AutoModelForSeq2SeqLM if encodes else transformers.AutoModelForCausalLM


def fast(module):
    return weights.fast_engine(module.config)(module)


def prompts(count=12):
    """Some share a beginning, one lies inside another, and one is long."""
    lot = random.Random(0)

    def some(length):
        return tuple(lot.choices(range(2, 60), k=length))

    starts = [some(20), some(3), ()]
    made = [lot.choice(starts) + some(lot.randint(1, 30)) for _ in range(count)]
    return [*made, starts[0], starts[0] + some(150)]


def scorings():
    kinds = [((5,), (6,), (7,)), ((5, 6, 7), (5, 6), (9, 8, 7, 6), (3,))]
    return [Scoring(prompt, kinds[n % 2]) for n, prompt in enumerate(prompts())]


def score(engine, jobs):
    return np.concatenate(engine.run(jobs, engine.score))


def one_by_one(module, jobs):
    found = []
    for job in jobs:
        for reply in job.continuations:
            ids, labels = job.prompt, reply
            if not module.config.is_encoder_decoder:
                ids, labels = job.prompt + reply, (-100,) * len(job.prompt) + reply
            with torch.no_grad():
                loss = module(input_ids=torch.tensor([ids]), labels=torch.tensor([labels])).loss
            found.append(-float(loss) * len(reply))
    return np.array(found)


def write(engine, generations):
    rows = [PartialReply(generation, [1], lambda _: "") for generation in generations]
    with torch.inference_mode():
        engine.decode(rows)
    return [(row.tokens, row.ended) for row in rows]


@pytest.mark.parametrize("name", CONFIGS)
def test_a_batch_scores_as_single_calls_do(name):
    module, jobs = build(name), scorings()
    expected, engine = one_by_one(module, jobs), fast(module)
    assert score(engine, jobs) == pytest.approx(expected, abs=1e-3)
    assert score(engine, jobs) == pytest.approx(expected, abs=1e-3), "with stored prefixes"
    assert score(networks.plain_engine(module), jobs) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", CONFIGS)
def test_a_batch_writes_as_single_calls_do(name):
    module = build(name)
    generations = [
        Writing(p, (7, 8, 9)[: n % 4], 3 + n, n % 2, n) for n, p in enumerate(prompts(5))
    ]
    expected = [write(networks.plain_engine(module), [generation])[0] for generation in generations]
    assert write(fast(module), generations) == expected
    assert write(networks.plain_engine(module), generations) == expected
    assert len({len(tokens) for tokens, _ in expected}) > 3


@FAMILIES
def test_bf16_is_near_fp32(name):
    expected = one_by_one(build(name), scorings())
    assert score(fast(build(name).bfloat16()), scorings()) == pytest.approx(expected, rel=0.1)


def test_a_shared_beginning_is_computed_once():
    module, computed = build("llama"), []
    module.model.embed_tokens.register_forward_hook(lambda _, i, __: computed.append(i[0].numel()))
    engine, story = fast(module), tuple(range(2, 52))
    score(engine, [Scoring((*story, question), ((5,), (6,))) for question in (3, 4, 5)])
    score(engine, [Scoring((*story, 6), ((7, 8), (7, 9)))])
    assert computed == [53, 2]


def test_a_full_store_and_small_passes_change_nothing():
    module, jobs = build("llama"), scorings()
    engine = fast(module)
    engine._usual_capacity, engine._pass_tokens, engine.scoring_tokens = 70, 16, 60
    assert score(engine, jobs) == pytest.approx(one_by_one(module, jobs), abs=1e-3)


@FAMILIES
def test_batches_shrink_when_memory_runs_out(name, caplog):
    module, jobs = build(name), scorings()[:-1]
    expected = one_by_one(module, jobs)
    room = 70

    def allocate(_, inputs):
        if inputs[0].shape[1] > room:
            raise torch.OutOfMemoryError("CUDA out of memory")

    layers = module.model.layers if name == "llama" else module.encoder.block[-1].layer
    last = layers[-1].mlp.up_proj if name == "llama" else layers[-1].DenseReluDense.wo
    last.register_forward_pre_hook(allocate)
    assert score(fast(module), jobs) == pytest.approx(expected, abs=1e-3)
    assert "memory ran out" in caplog.text
    room = 0
    with pytest.raises(RunStopped, match="memory ran out on one prompt"):
        score(fast(module), jobs)


@FAMILIES
def test_int8_is_near_fp32_and_leaves_the_original_alone(name):
    module, jobs = build(name), scorings()
    expected, engine = one_by_one(module, jobs), fast(module)
    rounded = fast(int8_copy(module, engine.exact_layers()))
    found = score(rounded, jobs)
    assert found == pytest.approx(expected, rel=0.1)
    assert found != pytest.approx(expected, abs=1e-4)
    assert score(engine, jobs) == pytest.approx(expected, abs=1e-3)
    assert rounded.module.lm_head.weight is module.lm_head.weight


def test_wide_products_give_the_same_scores(monkeypatch):
    if not torch.backends.mkldnn.is_available():
        pytest.skip("it needs oneDNN")
    monkeypatch.setattr(products, "is_amd_with_avx512", lambda: True)
    for name in ("t5", "llama"):
        module = build(name)
        expected = score(fast(module), scorings())
        products.use_wide_products(module)
        assert torch.nn.Linear not in {type(layer) for layer in module.modules()}
        assert score(fast(module), scorings()) == pytest.approx(expected, abs=1e-4)


def test_other_architectures_take_the_plain_path():
    gpt = build("gpt2", n_embd=32, n_layer=1, n_head=2)
    assert score(networks._checked_engine(gpt), scorings()) == pytest.approx(
        one_by_one(gpt, scorings()), abs=1e-3
    )
    assert weights.fast_engine(build("mistral", sliding_window=8).config) is None


def test_a_fast_engine_that_disagrees_is_not_used(monkeypatch, caplog):
    assert isinstance(networks._checked_engine(build("flan")), t5.T5)
    monkeypatch.setattr(t5, "_norm", lambda _, hidden: hidden)
    assert not isinstance(networks._checked_engine(build("flan")), t5.T5)
    assert "disagrees" in caplog.text


@pytest.mark.parametrize(
    ("flags", "name", "layers", "expected"),
    [
        ("avx2", "t5", 2, "fp32"),
        ("avx512_vnni", "t5", 2, "fp32+int8"),
        ("avx512_vnni", "llama", 32, "fp32"),
        ("avx512_vnni avx512_bf16", "t5", 2, "fp32+int8"),
        ("avx512_vnni avx512_bf16", "llama", 32, "bf16"),
        ("avx512_vnni avx512_bf16", "gpt2", 2, "fp32"),
    ],
)
def test_precision_follows_the_hardware(monkeypatch, flags, name, layers, expected):
    monkeypatch.setattr("tomsim.models.local.hardware._cpu_flags", lambda: set(flags.split()))
    config = transformers.AutoConfig.for_model(name, num_hidden_layers=layers)
    assert weights._precision("auto", CPU, config, loader(config)) == expected
    if not has_int8(CPU) or name == "gpt2":
        with pytest.raises(InputError, match="VNNI"):
            weights._precision("fp32+int8", CPU, config, loader(config))
