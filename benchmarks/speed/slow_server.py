"""A scripted chat server on a loopback port, in a process of its own."""

import asyncio
import json
import multiprocessing
import random
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

_USUAL_SENTENCE = (
    "After a short while the two of them find that things go as they hoped, on day {}."
)


@dataclass
class Visits:
    url: str = ""
    prompts: list[str] = field(default_factory=list)
    schemas: list[str] = field(default_factory=list)
    first_asked: float = 0
    last_answered: float = 0
    at_once: int = 0
    most_at_once: int = 0


def answer(prompt: str, lot: random.Random) -> str:
    """Everyone is affected by every event, which makes the longest prompts for the judge."""

    def value(kind: str) -> object:
        sentence = _USUAL_SENTENCE.format(lot.randrange(10**6))
        return {"true": True, "1": lot.randint(1, 5)}.get(kind, sentence)

    if fields := re.findall(r'^"(\w+)" \((\w+)', prompt, re.MULTILINE):
        return json.dumps({key: value(kind) for key, kind in fields})
    return lot.choice("ABCD") if "(A)" in prompt else str(value("sentence"))


@contextmanager
def serving(latency: float) -> Iterator[Visits]:
    """The visits are filled in when the server has stopped."""
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    context.Process(target=_serve, args=(theirs, latency), daemon=True).start()
    visits = Visits(ours.recv())
    try:
        yield visits
    finally:
        ours.send("stop")
        vars(visits).update(vars(ours.recv()))


def _serve(pipe: Connection, latency: float) -> None:
    visits = Visits()

    async def complete(body: bytes) -> bytes:
        due = time.perf_counter() + latency
        visits.first_asked = visits.first_asked or time.perf_counter()
        visits.at_once += 1
        visits.most_at_once = max(visits.most_at_once, visits.at_once)
        call = json.loads(body)
        visits.prompts.append(prompt := call["messages"][0]["content"])
        if form := call.get("response_format"):
            visits.schemas.append(json.dumps(form["json_schema"]["schema"], separators=(",", ":")))
        text = answer(prompt, random.Random(f"{prompt}{call.get('seed')}"))
        choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": text}}
        await asyncio.sleep(due - time.perf_counter())
        visits.at_once -= 1
        visits.last_answered = time.perf_counter()
        return json.dumps({"model": "fixed", "choices": [choice]}).encode()

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                status, body = b"404 Not Found", b"{}"
                if length := re.search(rb"(?i)content-length: *([1-9]\d*)", head):
                    status, body = (
                        b"200 OK",
                        await complete(await reader.readexactly(int(length[1]))),
                    )
                writer.write(
                    b"HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body)
                )

    async def main() -> None:
        server = await asyncio.start_server(talk, "127.0.0.1", 0, backlog=256)
        pipe.send(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1")
        await asyncio.to_thread(pipe.recv)
        pipe.send(visits)

    asyncio.run(main())
