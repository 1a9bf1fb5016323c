"""Loads a transformers model onto the best device, and says exactly which weights it is."""

import copy
import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.utils.hub import cached_file

from tomsim.errors import InputError

# In bf16 on a CPU, torch keeps a compiled kernel for each shape, and prompts come in so many
# lengths that the default of 1,024 takes a gigabyte.
for _variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_variable, "64")

_DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16}


@dataclass(frozen=True)
class Weights:
    network: Any
    tokenizer: Any
    revision: str
    precision: str


def quiet_transformers() -> None:
    """Its notices and loading bars would break up the progress bar."""
    logging: Any = transformers.utils.logging
    logging.set_verbosity_error()
    logging.disable_progress_bar()


def load_weights(source: str, device: str, precision: str) -> Weights:
    quiet_transformers()
    place = _device(device)
    if precision == "auto":
        precision = "bf16" if _has_bf16(place) else "fp32"
    location = str(Path(source).expanduser()) if source.startswith("~") else source
    try:
        config = transformers.AutoConfig.from_pretrained(location)
        loader: Any = (
            transformers.AutoModelForSeq2SeqLM
            if config.is_encoder_decoder
            else transformers.AutoModelForCausalLM
        )
        network, loading = loader.from_pretrained(
            location, dtype=_DTYPES[precision], output_loading_info=True
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(location)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise InputError(f"model 'hf/{source}' cannot be loaded: {cause}") from error
    if loading["missing_keys"]:
        # transformers would fill these with random numbers and carry on.
        raise InputError(
            f"model 'hf/{source}' is not a text-generating model: its files lack "
            f"{sorted(loading['missing_keys'])[0]}"
        )
    if precision != "fp32":
        _widen_output_layer(network)
    return Weights(network.to(place).eval(), tokenizer, _revision(location), precision)


def _device(name: str) -> torch.device:
    available = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    usable = [kind for kind, present in available.items() if present]
    if name == "auto":
        return torch.device(usable[0])
    if name not in usable:
        raise InputError(f"--device {name}: this machine has {' and '.join(usable)}")
    return torch.device(name)


def _has_bf16(device: torch.device) -> bool:
    """Emulated bf16 is slower than fp32, so only hardware support counts."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    cpu_info = Path("/proc/cpuinfo")
    if device.type != "cpu" or not cpu_info.exists():
        return False
    return not {"avx512_bf16", "amx_bf16"}.isdisjoint(cpu_info.read_text().split())


def _widen_output_layer(network: Any) -> None:
    """Logits in bf16 have 8 bits, so different answers would often tie."""
    head = copy.deepcopy(network.get_output_embeddings()).float()
    head.register_forward_pre_hook(lambda _, inputs: (inputs[0].float(),))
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
