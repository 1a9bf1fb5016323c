"""Makes a run's distinct calls through llama.cpp's server, with its prompt cache on.

It needs `llama-server` on the PATH, and the model as a Q8_0 file, whose path is in $GGUF.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.speed.rows import Row, timed
from benchmarks.speed.workload import Pass, Workload, passes

_SLOTS = int(os.environ.get("SLOTS", "4"))
_CONTEXT = 1024
_DIRECT = build_opener(ProxyHandler({}))


def beside_llama_cpp(work: Workload) -> Row:
    title, target = f"The same calls through llama.cpp, {work.name} in Q8_0", "1.5 times"
    if not (shutil.which("llama-server") and "GGUF" in os.environ):
        return Row(title, "It needs llama-server and $GGUF", "not measured", target, False)
    with _serving(os.environ["GGUF"]) as address:
        _complete(address, Pass("To warm up", written=2))
        seconds, tokens = timed(partial(_make_all, address, work))
    return Row(
        title,
        f"{work.seconds:.0f} s, and {seconds:.0f} s for llama.cpp with {_SLOTS} slots, "
        f"which read {tokens:,} prompt tokens anew",
        f"{seconds / work.seconds:.1f} times as fast",
        target,
        seconds >= 1.5 * work.seconds,
    )


def _make_all(address: str, work: Workload) -> int:
    """Goes stage by stage, with like prompts together. Gives the tokens that were not cached."""
    stages = defaultdict(list)
    for call in work.calls.values():
        stages[call.stage].append(list(passes(call)))

    def make(call: list[Pass]) -> int:
        return sum(_complete(address, one) for one in call)

    with ThreadPoolExecutor(_SLOTS) as pool:
        return sum(
            sum(pool.map(make, sorted(calls, key=lambda call: call[0].prompt)))
            for calls in stages.values()
        )


def _complete(address: str, one: Pass) -> int:
    """The server gives no likelihood of a given text, so it only has to read an option."""
    body = {"prompt": one.prompt + one.reply, "n_predict": max(1, one.written), "temperature": 0}
    body |= {"ignore_eos": True, "cache_prompt": True, "n_probs": 0 if one.written else 20}
    with _DIRECT.open(Request(f"{address}/completion", json.dumps(body).encode())) as reply:
        return int(json.load(reply)["timings"]["prompt_n"])


@contextmanager
def _serving(file: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} -np {_SLOTS} -c {_SLOTS * _CONTEXT} --kv-unified"
    command = ["llama-server", "-m", file, "-t", str(os.cpu_count()), *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(address := f"http://127.0.0.1:{port}"):
                if server.poll() is not None:
                    raise SystemExit(f"This command ended at once: {' '.join(command)}")
                time.sleep(0.5)
            yield address
        finally:
            server.terminate()


def _is_ready(address: str) -> bool:
    with suppress(URLError), _DIRECT.open(f"{address}/health"):
        return True
    return False
