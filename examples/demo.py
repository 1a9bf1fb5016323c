"""What `make demo` runs: one item's five tasks, with the best model that this machine can hold.

python examples/demo.py [OUT]
"""

import errno
import json
import shlex
import shutil
import sys
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import huggingface_hub as hub
import psutil
import torch

import tomsim
from tomsim import cli
from tomsim.models.local.hardware import find_device, has_bf16
from tomsim.models.local.int8 import multiplies_exactly
from tomsim.options.models import DEFAULT_MODEL, READABLE_MODEL
from tomsim.report.pages import page_name
from tomsim.study.example import write_example

ITEM = "request-1"
FIRST_TASK = "4"
"""In it the listener knows a fact, and knows that the speaker does not."""
GB = 10**9
SPARE_DISK = GB // 2
"""For the model of the agents' memory, and the run."""
FILES = {
    "allow_patterns": ["*.safetensors", "*.json", "*.jinja", "*.model", "*.txt"],
    "ignore_patterns": ["*/*"],
}
CGROUP_FILES = {
    "": ("memory.max", "memory.current", ""),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
}
"""For versions 2 and 1: the limit, the use, and what begins the names in memory.stat."""


class DemoModel(NamedTuple):
    name: str
    parameters: float
    working_memory: float
    """The bytes that a run needs beside the weights."""
    is_decoder: bool = True

    @property
    def repository(self):
        return self.name.removeprefix("hf/")


MODELS = (
    DemoModel(READABLE_MODEL, 3.1e9, 2.9 * GB),
    DemoModel("hf/HuggingFaceTB/SmolLM2-1.7B-Instruct", 1.7e9, 2.9 * GB),
    DemoModel(DEFAULT_MODEL, 0.25e9, 1.5 * GB, is_decoder=False),
)


class ModelUnavailable(Exception):
    """Its message completes a sentence that begins with the model's name."""


def cgroup_room(root=Path("/")):
    """Gives what each limit of a container or a cluster job leaves. psutil sees none of them."""
    listed = root / "proc/self/cgroup"
    for line in listed.read_text().splitlines() if listed.exists() else ():
        _, controller, group = line.split(":", 2)
        if controller not in CGROUP_FILES:
            continue
        limit, use, prefix = CGROUP_FILES[controller]
        own = Path(group.lstrip("/"))
        for place in (own, *own.parents):
            folder = root / "sys/fs/cgroup" / controller / place
            try:
                room = int((folder / limit).read_text()) - int((folder / use).read_text())
                stats = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
            except (OSError, ValueError):  # It is hidden, or has no limit.
                continue
            # Cached files count as use, but give way.
            yield room + sum(int(stats.get(f"{prefix}{k}_file", 0)) for k in ("active", "inactive"))


def available_memory():
    return min([psutil.virtual_memory().available, *cgroup_room()])


def ways_to_run(model):
    """Gives each device, precision, size of a weight and free memory, with the quickest first."""
    device, memory = find_device("auto"), available_memory()
    if device.type != "cpu" and model.is_decoder:
        free = torch.cuda.mem_get_info()[0] if device.type == "cuda" else memory
        yield device.type, "bf16" if has_bf16(device) else "fp16", 2, free
    if model.is_decoder and multiplies_exactly():
        yield "cpu", "int8", 1, memory
    else:
        yield "cpu", "auto", 4, memory


def fitting_flags(model):
    shortfalls = []
    for device, precision, size, free in ways_to_run(model):
        needed = model.parameters * size + model.working_memory
        if needed <= free:
            return ["--model", model.name, "--device", device, "--precision", precision]
        shortfalls.append((needed, free))
    needed, free = min(shortfalls)
    raise ModelUnavailable(f"needs {needed / GB:.1f} GB of memory, and {free / GB:.1f} GB is free")


def is_downloaded(repository):
    def cached(name):
        path = hub.try_to_load_from_cache(repository, name)
        return path if isinstance(path, str) else None

    weights = {"model.safetensors"}
    if index := cached("model.safetensors.index.json"):
        weights = set(json.loads(Path(index).read_bytes())["weight_map"].values())
    return all(map(cached, {"config.json", "tokenizer.json", *weights}))


def free_disk():
    cache = Path(hub.constants.HF_HUB_CACHE).resolve()
    return shutil.disk_usage(
        next(place for place in (cache, *cache.parents) if place.exists())
    ).free


def why_not_downloaded(error):
    """The hub's client has many classes of error, and wraps one in another."""
    while error:
        if status := getattr(getattr(error, "response", None), "status_code", None):
            return f"huggingface.co answered {status}"
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            return "the disk is full"
        if isinstance(error, OSError) and error.filename:
            return f"{error.filename}: {error.strerror}"
        error = error.__cause__
    return "huggingface.co cannot be reached"


def download(model):
    try:
        with hub.utils.disable_progress_bars():
            files = hub.snapshot_download(model.repository, dry_run=True, **FILES)
    except Exception as error:
        if is_downloaded(model.repository):
            return
        raise ModelUnavailable(f"cannot be downloaded ({why_not_downloaded(error)})") from error
    if is_downloaded(model.repository):
        return
    size = sum(file.file_size for file in files if file.will_download)
    if size + SPARE_DISK > (free := free_disk()):
        raise ModelUnavailable(
            f"needs {(size + SPARE_DISK) / GB:.1f} GB of disk space, and {free / GB:.1f} GB is free"
        )
    print(f"Downloading {model.repository}: {size / GB:.1f} GB, into {hub.constants.HF_HUB_CACHE}")
    try:
        hub.snapshot_download(model.repository, **FILES)
    except Exception as error:
        raise ModelUnavailable(f"cannot be downloaded ({why_not_downloaded(error)})") from error
    # Without a network, the client gives whatever part it has, and raises nothing.
    if not is_downloaded(model.repository):
        raise ModelUnavailable("cannot be downloaded (the connection broke off)")


def model_flags():
    """Gives the flags for the best model that fits and can be had, or None."""
    for model, smaller in zip(MODELS, [*MODELS[1:], None], strict=True):
        try:
            flags = fitting_flags(model)
            download(model)
        except ModelUnavailable as cause:
            instead = f"tries the smaller {smaller.repository}" if smaller else "runs no model"
            print(f"{model.repository} {cause}, so the demo {instead}.")
        else:
            return flags
    return None


def run_command(arguments):
    """Runs tomsim in this process, since a second one would load torch again."""
    print(f"\n$ tomsim {shlex.join(arguments)}")
    sys.argv = ["tomsim", *arguments]
    try:
        cli.main()
    except SystemExit as stopped:
        return stopped.code
    return 0


def first_log(folder):
    rows = tomsim.load_results(folder)
    name = rows[rows.task.astype(str) == FIRST_TASK].simulation.iloc[0]
    return (folder / "logs" / page_name(name)).resolve()


def main(out=None):
    folder = Path(out or f"runs/demo-{datetime.now():%Y%m%d-%H%M%S}").expanduser()
    example = write_example(folder.with_name(f"{folder.name}-example")).resolve()
    print(f"A recorded example, to read while you wait: {example}")
    flags = model_flags()
    status = run_command(["run", "--items", ITEM, *flags, "--out", str(folder)]) if flags else 1
    if not status:
        print(f"Open this log first: {first_log(folder)}")
    print(f"Recorded example: {example}")
    return status


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    try:
        sys.exit(main(*sys.argv[1:]))
    except tomsim.InputError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped: interrupted")
