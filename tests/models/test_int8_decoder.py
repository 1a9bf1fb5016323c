"""Decoders that are held in int8 alone, against the same checkpoints in fp32."""

import json

import numpy as np
import pytest
import tiny
import torch
import transformers

from tomsim import InputError
from tomsim.models.interface import Rating, Request, Sentence, Status, YesNo
from tomsim.models.local import int8, int8_decoder, weights
from tomsim.models.local.engine import Scoring
from tomsim.models.local.networks import Network
from tomsim.models.local.prefixes import ARCHITECTURES, PrefixSharing

needs_int8 = pytest.mark.skipif(
    torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512")
    or not torch.backends.mkldnn.is_available(),
    reason="int8 needs AVX2 and oneDNN",
)
JOBS = [Scoring(tuple(range(n, 3 * n + 2)), ((5,), (6, 7), (8, 9, 10))) for n in range(2, 12)]


def save(folder, kind="llama", shard="1GB", **changes):
    words = tiny.tokenizer(tiny.PLAIN)
    sizes = {"hidden_size": 64, "intermediate_size": 160, "num_hidden_layers": 4, "head_dim": 16}
    sizes |= {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.1}
    sizes |= {"vocab_size": len(words), "pad_token_id": 0, "bos_token_id": None}
    sizes |= {"eos_token_id": words.eos_token_id, "sliding_window": None}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **sizes | changes)
    module = transformers.AutoModelForCausalLM.from_config(config).requires_grad_(False)
    for vector in (one for one in module.parameters() if one.dim() == 1):
        vector += 0.2 * torch.randn_like(vector)  # Biases and norms begin as constants.
    module.generation_config.eos_token_id = [3, 4]
    module.bfloat16().save_pretrained(folder, max_shard_size=shard)
    words.save_pretrained(folder)
    return folder


def load(folder, precision="int8"):
    return Network(weights.load_weights(str(folder), "cpu", precision))


def linear(matrix):
    return int8.Int8Linear(matrix, None, int8.Rounding(block=64))


@needs_int8
@pytest.mark.parametrize("kind", ARCHITECTURES)
@pytest.mark.parametrize(("tied", "shard"), [(True, "100KB"), (False, "1GB")])
def test_it_is_near_fp32_and_holds_no_matrix_in_fp32(tmp_path, kind, tied, shard):
    folder = save(tmp_path, kind, shard, tie_word_embeddings=tied)
    rounded = load(folder)
    found, expected = (np.concatenate(one.score(JOBS)) for one in (rounded, load(folder, "fp32")))
    assert found == pytest.approx(expected, rel=0.03)
    assert found != pytest.approx(expected, abs=1e-4)
    assert {one.dim() for one in rounded.module.parameters()} == {1}
    assert isinstance(rounded._exact, int8_decoder.Int8Decoder)
    assert rounded.ends == [3, 4]


@needs_int8
@pytest.mark.parametrize("in_bf16", [False, True])
def test_answers_and_close_calls_use_the_checkpoints_weights(tmp_path, monkeypatch, in_bf16):
    monkeypatch.setattr(int8_decoder, "has_bf16", lambda _: in_bf16)
    folder = save(tmp_path, "qwen2")  # It has biases.
    rounded, expected = load(folder), np.concatenate(load(folder, "fp32").score(JOBS))

    def error(scores):
        return np.abs(np.concatenate(scores) - expected).mean()

    only_int8 = PrefixSharing(rounded.module)
    before = error(only_int8.run(JOBS, only_int8.score))
    assert error(rounded.score_unrounded(JOBS)) < error(rounded.score(JOBS)) < before
    assert error(only_int8.run(JOBS, only_int8.score)) == pytest.approx(before, rel=0.2)
    assert rounded.score([Scoring((9,), ((5,),))])[0][0] < 0  # Nothing comes before its answer.


@needs_int8
def test_only_a_close_call_is_scored_again(tmp_path, monkeypatch):
    model, again = tiny.load(str(save(tmp_path)), device="cpu", precision="int8"), []
    first = [[-1, -9, -1.05, -9], [-1, -9, -3, -9], [-1, -1, -1, -1, -1]]
    monkeypatch.setattr(model._network, "score", lambda jobs, _: first[: len(jobs)])
    monkeypatch.setattr(
        model._network, "score_unrounded", lambda jobs: again.extend(jobs) or [[-2, -9, -1, -9]]
    )
    asked = YesNo(key="close", ask="Is it?"), YesNo(key="clear", ask="Is it not?")
    request = Request(context="", questions=(*asked, Rating(key="r", ask="Rate it.")), seed=0)
    answers = model.answer([request])[0].answers
    assert (answers["close"].yes, answers["clear"].yes, len(again)) == (False, True, 1)


@needs_int8
def test_a_product_is_the_same_in_any_batch_and_outlasts_a_large_feature():
    torch.manual_seed(0)
    matrix, inputs = torch.randn(200, 256), torch.randn(40, 256)
    inputs[:, 7] *= 100
    inputs[3] *= 1000
    layer, expected = linear(matrix), inputs @ matrix.T
    together = layer(inputs)
    assert ((together - expected).norm(dim=1) / expected.norm(dim=1)).max() < 0.03
    torch.testing.assert_close(torch.cat([layer(row[None]) for row in inputs]), together)
    assert layer(inputs[:0]).shape == (0, 200)


@needs_int8
def test_the_largest_integers_do_not_saturate():
    spike = torch.eye(1, 64)  # The turn makes all of its integers the largest.
    assert linear(torch.cat([spike, -spike]))(spike)[0].tolist() == pytest.approx([1, -1], abs=0.01)


@needs_int8
def test_the_highest_logits_are_exact():
    torch.manual_seed(0)
    rows, states = torch.randn(500, 64).bfloat16(), torch.randn(1, 3, 64)
    best = (states @ rows.float().T).topk(10)
    found = int8_decoder._OutputLayer(linear(rows), rows)(states)
    torch.testing.assert_close(found.gather(-1, best.indices), best.values)


def reconfigure(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def last_shard(folder):
    return max(folder.glob("*.safetensors"))


@needs_int8
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: reconfigure(f, num_hidden_layers=5), "its files lack model.layers.4"),
        (lambda f: reconfigure(f, intermediate_size=96), r"has the shape \[64, 160\]"),
        (lambda f: last_shard(f).write_bytes(last_shard(f).read_bytes()[:-90]), "damaged"),
        (lambda f: last_shard(f).unlink(), r"model-0000.*\.safetensors"),
        (lambda f: (f / "model.safetensors.index.json").unlink(), "no .safetensors file"),
        (lambda f: reconfigure(f, quantization_config={"quant_method": "awq"}), "an unquantised"),
        (lambda f: reconfigure(f, model_type="gemma"), "of the Llama, Mistral, Qwen or SmolLM"),
    ],
)
def test_a_checkpoint_that_it_cannot_read_is_refused(tmp_path, change, message):
    change(save(tmp_path, shard="100KB"))
    with pytest.raises(InputError, match=message):
        load(tmp_path)


def test_other_hardware_is_refused(tmp_path, monkeypatch):
    config = transformers.AutoConfig.for_model("llama")
    monkeypatch.setattr(weights, "multiplies_exactly", lambda: True)
    with pytest.raises(InputError, match="needs --device cpu"):
        weights._precision("int8", torch.device("cuda"), config, None)
    monkeypatch.setattr(weights, "multiplies_exactly", int8.multiplies_exactly.__wrapped__)
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "DEFAULT")
    with pytest.raises(InputError, match="an Intel or AMD CPU with AVX2"):
        load(save(tmp_path))


@needs_int8
@pytest.mark.real_model
def test_a_real_model_answers_nearly_as_in_fp32():
    questions = (
        YesNo(key="y", ask="Is the key in the box?"),
        Rating(key="r", ask="How happy is the story?"),
        Sentence(key="s", ask="Where is the key?", opening="The key is", temperature=0),
    )
    request = Request(context="Ann put her key in the box and smiled.", questions=questions, seed=0)
    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    rounded, exact = (tiny.load(name, device="cpu", precision=one) for one in ("int8", "fp32"))
    found, expected = (model.answer([request])[0].answers for model in (rounded, exact))
    assert rounded.identity.precision == "int8"
    assert found["y"].probabilities == pytest.approx(expected["y"].probabilities, abs=0.1)
    assert found["r"].rating == pytest.approx(expected["r"].rating, abs=0.3)
    assert (found["s"].status, "box" in found["s"].text) == (Status.OK, True)


@needs_int8
def test_weights_are_not_packed_again_for_few_tokens(capfd):
    layer = linear(torch.randn(2816, 512))
    with torch.backends.mkldnn.verbose(torch.backends.mkldnn.VERBOSE_ON):
        for tokens in (1, 10, 40, 300):
            layer(torch.randn(tokens, 512))
    steps = [line for line in capfd.readouterr().out.splitlines() if ",exec," in line]
    assert len(steps) >= 4
    assert not [step for step in steps if ",reorder," in step and "src:s8" in step]
