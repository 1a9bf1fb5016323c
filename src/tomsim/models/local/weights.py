"""Loads a transformers model onto the best device, and says exactly which weights it is."""

import copy
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.utils.hub import cached_file

from tomsim.errors import InputError
from tomsim.models.local import checkpoints, t5
from tomsim.models.local.engine import Engine
from tomsim.models.local.hardware import find_device, has_bf16, has_int8
from tomsim.models.local.int8 import multiplies_exactly
from tomsim.models.local.int8_decoder import load_int8_decoder
from tomsim.models.local.prefixes import PrefixSharing, can_share_prefixes

# In bf16 and int8, torch keeps a compiled CPU kernel for each shape, and prompts come in so many
# lengths that the default of 1,024 takes a gigabyte.
for _variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_variable, "64")

_DTYPES = {
    "fp32": torch.float32,
    "fp32+int8": torch.float32,
    "bf16": torch.bfloat16,
    "fp16": torch.float16,
}
_LARGE = 2 * 10**9
"""With more parameters, halving the memory and time is worth a few changed choices."""
_SHARE_FOR_WEIGHTS = 0.75
"""Of a GPU's free memory. Batches need the rest."""


@dataclass(frozen=True)
class Weights:
    name: str
    network: Any
    tokenizer: Any
    revision: str
    precision: str


def quiet_transformers() -> None:
    """Silences the library's notices and loading bars, which would break up the progress bar."""
    logging: Any = transformers.utils.logging
    logging.set_verbosity_error()
    logging.disable_progress_bar()


@contextmanager
def downloading(name: str) -> Iterator[None]:
    """Loads one of tomsim's own small networks quietly, or says why that is not possible."""
    quiet_transformers()
    try:
        yield
    except OSError as error:
        cause = f"{name} cannot be loaded; the first run needs a network: {error}"
        raise InputError(cause) from error


def load_weights(source: str, device: str, precision: str) -> Weights:
    place = find_device(device)
    with _loading(source) as location:
        config = transformers.AutoConfig.from_pretrained(location, trust_remote_code=False)
        loader = checkpoints.loader_for(config)
        tokenizer = _tokenizer(location)
        precision = _precision(precision, place, config, loader)
        with checkpoints.unpacking(config):
            network = _network(location, config, loader, place, precision)
        checkpoints.check_vocabulary(tokenizer, network)
        if loader is transformers.AutoModelForImageTextToText and not tokenizer.chat_template:
            tokenizer.chat_template = checkpoints.processors_template(location)
        return Weights(f"hf/{source}", network, tokenizer, _revision(location), precision)


def load_tokenizer(source: str) -> Any:
    with _loading(source) as location:
        return _tokenizer(location)


@contextmanager
def _loading(source: str) -> Iterator[str]:
    """Gives the location of a user's model, and says why if it cannot be loaded from there."""
    quiet_transformers()
    try:
        yield str(Path(source).expanduser()) if source.startswith("~") else source
    except InputError:
        raise
    except Exception as error:  # The libraries have no class of error for a bad file.
        cause = checkpoints.explain(error)
        raise InputError(f"model 'hf/{source}' cannot be loaded: {cause}") from error


def _tokenizer(location: str) -> Any:
    with checkpoints.reading_tokenizer(location):
        tokenizer = transformers.AutoTokenizer.from_pretrained(location, trust_remote_code=False)
    checkpoints.check_tokenizer(tokenizer)
    return tokenizer


def _network(location: str, config: Any, loader: Any, place: torch.device, precision: str) -> Any:
    if precision == "int8":
        return load_int8_decoder(location, config)
    is_packed = checkpoints.quantisation(config) is not None
    device_map = _device_map(place, config, loader, precision)
    network, loading = loader.from_pretrained(
        location,
        dtype=_DTYPES[precision],
        device_map=device_map,
        trust_remote_code=False,
        output_loading_info=True,
        ignore_mismatched_sizes=True,  # So that `check_weights` can name them.
    )
    checkpoints.check_weights(loading, is_packed)
    if device_map == "auto" and {"cpu", "disk"} & set(
        getattr(network, "hf_device_map", {}).values()
    ):
        raise MemoryError
    if _DTYPES[precision] != torch.float32:
        _widen_output_layer(network)
    if device_map is None:
        network.to(place)
    network.eval()
    if is_packed and not config.is_encoder_decoder:
        with torch.inference_mode():  # Some formats miss their kernels only when they are run.
            network(input_ids=torch.tensor([[0, 1]], device=network.device))
    return network


def _device_map(place: torch.device, config: Any, loader: Any, precision: str) -> str | None:
    """Spreads a model over all GPUs if it is too large for one, which is otherwise quicker."""
    if place.type == "cuda" and torch.cuda.device_count() > 1:
        size = _parameters(config, loader) * _DTYPES[precision].itemsize
        if size > _SHARE_FOR_WEIGHTS * torch.cuda.mem_get_info()[0]:
            return "auto"
    # Quantised weights cannot be moved once they are loaded.
    return place.type if checkpoints.quantisation(config) else None


def fast_engine(config: Any) -> type[Engine] | None:
    if config.model_type in t5.ARCHITECTURES:
        return t5.T5
    return PrefixSharing if can_share_prefixes(config) else None


def _precision(asked: str, device: torch.device, config: Any, loader: Any) -> str:
    can_int8 = has_int8(device) and fast_engine(config) is not None and multiplies_exactly()
    can_int8 &= checkpoints.quantisation(config) is None
    if asked == "fp32+int8" and not can_int8:
        raise InputError(
            "--precision fp32+int8 needs a Linux CPU with AVX-512 VNNI, and an unquantised model "
            "of the T5, Llama, Mistral, Qwen or SmolLM family. Give --precision fp32"
        )
    if asked == "int8":
        _check_int8(device, config)
    if asked != "auto":
        return asked
    if has_bf16(device) and (device.type == "cuda" or _parameters(config, loader) > _LARGE):
        return "bf16"
    # In a decoder, int8 moves ratings by tenths of a point, so it has to be asked for.
    return "fp32+int8" if can_int8 and config.is_encoder_decoder else "fp32"


def _check_int8(device: torch.device, config: Any) -> None:
    if not can_share_prefixes(config) or checkpoints.quantisation(config):
        needs = "an unquantised model of the Llama, Mistral, Qwen or SmolLM family"
    elif not multiplies_exactly():
        needs = "an Intel or AMD CPU with AVX2, and a build of torch with oneDNN"
    elif device.type != "cpu":
        needs = "--device cpu"
    else:
        return
    raise InputError(f"--precision int8 needs {needs}. Otherwise give --precision auto")


def _parameters(config: Any, loader: Any) -> int:
    with torch.device("meta"):
        empty = loader.from_config(copy.deepcopy(config), trust_remote_code=False)
        return int(empty.num_parameters())


def _widen_output_layer(network: Any) -> None:
    """Computes logits in fp32. In bf16 they have 8 bits, so different answers would often tie."""
    old = network.get_output_embeddings()
    if type(old) is not torch.nn.Linear or old.weight.dtype not in _DTYPES.values():
        return  # It is quantised.
    head = torch.nn.Linear(old.in_features, old.out_features, old.bias is not None, device="meta")
    head.load_state_dict({name: t.float() for name, t in old.state_dict().items()}, assign=True)
    head.register_forward_pre_hook(lambda layer, inputs: (inputs[0].to(layer.weight),))
    network.set_output_embeddings(head)


def _revision(location: str) -> str:
    """The hub's commit, or a hash of a folder's files."""
    if not Path(location).is_dir():
        return Path(str(cached_file(location, "config.json"))).parent.name
    digest = hashlib.sha256()
    for path in sorted(Path(location).iterdir()):
        if path.suffix in (".safetensors", ".bin", ".json", ".model", ".jinja"):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]
