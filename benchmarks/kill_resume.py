"""Kills a run at random moments while a fifth of its requests fail, and counts the damage.

Usage: python benchmarks/kill_resume.py [KILLS]
"""

import hashlib
import json
import logging
import multiprocessing
import os
import random
import re
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomsim
from tomsim.runs.records import Simulation
from tomsim.runs.store import RunStore

CONCURRENCY = 8
FAILING = 0.2
ITEMS = 28


class Server(ThreadingHTTPServer):
    """Its replies depend on the request alone."""

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.failing = 0.0
        self.failures = 0
        self.answered: list[str] = []
        self.random = random.Random(0)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_: object) -> None:
        """A client that is killed in mid-request leaves one."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.reply(404, {})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        time.sleep(self.server.random.uniform(0, 0.03))
        if self.server.random.random() < self.server.failing:
            self.server.failures += 1
            if status := self.server.random.choice([429, 500, 503, 0]):
                self.reply(status, {"error": {"message": "try again"}})
            return  # With status 0, the connection is dropped.
        prompt = body["messages"][0]["content"]
        digest = hashlib.sha256(f"{prompt}{body['seed']}".encode()).hexdigest()
        self.server.answered.append(digest)
        message = {"role": "assistant", "content": answer(prompt, random.Random(digest))}
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        self.reply(200, {"object": "chat.completion", "model": "fixed", "choices": [choice]})

    def reply(self, status: int, content: object) -> None:
        data = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: Any) -> None:
        pass


def answer(prompt: str, lot: random.Random) -> str:
    def value(kind: str) -> object:
        sentence = f"Thing number {lot.randrange(10**6)} happens."
        return {"true": lot.random() < 0.8, "1": lot.randint(1, 5)}.get(kind, sentence)

    if fields := re.findall(r'^"(\w+)" \((\w+)', prompt, re.MULTILINE):
        return json.dumps({key: value(kind) for key, kind in fields})
    return lot.choice("ABCD") if "(A)" in prompt else str(value("sentence"))


def run(url: str, out: Path) -> None:
    logging.disable()
    options: dict[str, Any] = {"limit": ITEMS, "concurrency": CONCURRENCY, "progress": False}
    # With no cache, only the run's own store can keep a reply from being paid for twice.
    tomsim.run(out=out, model="openai/fixed", base_url=url, reuse=False, **options)


def run_and_kill(server: Server, out: Path, kills: int, calls: int) -> None:
    """Most kills fall among the calls. Some fall in the start, and the last in writing pages."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["sentence_transformers", "tomsim.simulations.simulation"])
    lot = random.Random(1)
    for kill in range(kills):
        process = context.Process(
            target=run, args=(f"http://127.0.0.1:{server.server_port}/v1", out)
        )
        process.start()
        until = len(set(server.answered)) + lot.randrange(1, 2 * calls // kills)
        if kill >= kills - 3:
            until = calls
        elif kill % 8 == 0:
            until = 0
        while len(set(server.answered)) < min(until, calls) and process.is_alive():
            time.sleep(0.01)
        time.sleep(lot.uniform(0, 0.05 if 0 < until < calls else 2.5))
        if not process.is_alive():
            print(f"Attempt {kill + 1} ended before its kill, with code {process.exitcode}")
        process.kill()
        process.join()


def stored(folder: Path) -> list[Simulation]:
    with RunStore(folder) as store:
        return list(store.records(Simulation))


def main(kills: int) -> None:
    os.environ.pop("OPENAI_API_KEY", None)
    with Server() as server, TemporaryDirectory() as scratch:
        url = f"http://127.0.0.1:{server.server_port}/v1"
        calm, killed = Path(scratch, "calm"), Path(scratch, "killed")
        run(url, calm)
        calls, server.answered, server.failing = len(server.answered), [], FAILING
        run_and_kill(server, killed, kills, calls)
        run(url, killed)
        expected, found = {one.id: one for one in stored(calm)}, stored(killed)
        ids = Counter(one.id for one in found)
        print(
            f"{len(expected)} simulations, {calls} calls, {kills} kills, {server.failures} faults"
        )
        print(f"Lost: {len(expected.keys() - ids.keys())}")
        print(f"Duplicated: {len(found) - len(ids)}")
        print(f"Changed: {sum(one != expected.get(one.id) for one in found)}")
        files = [path.relative_to(calm) for path in calm.rglob("*.*") if path.suffix != ".sqlite"]
        differ = [f for f in files if (calm / f).read_bytes() != (killed / f).read_bytes()]
        print(f"Files that differ: {len(differ)} of {len(files)}", *differ[:5])
        again = len(server.answered) - calls
        print(f"Calls answered twice: {again}, of at most {kills * CONCURRENCY} under way")
        server.shutdown()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)
