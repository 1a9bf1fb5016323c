"""Real processes, stopped in the ways that clusters and laptops stop them."""

import json
import signal
import subprocess
import sys
import threading
import time

import pytest
from scripted import failure, obedient, records, write_sheet

import tomsim
from tomsim.models.interface import ModelIdentity
from tomsim.models.server import listing

OPTIONS = {"model": "openai/some", "framing": "plain", "limit": 8, "concurrency": 4, "reuse": False}
# A shell's background jobs ignore Ctrl-C, and so do their children.
AT_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
FULL_DISK = (
    "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN);"
    "resource.setrlimit(resource.RLIMIT_FSIZE, (750_000, 750_000));"
)


def start(server, out, before):
    arguments = ["--model", "openai/some", "--framing", "plain", "--limit", "8", "--no-reuse"]
    arguments += ["--concurrency", "4", "--base-url", server.url, "--out", str(out)]
    program = f"{before}from tomsim.cli import main; main()"
    command = [sys.executable, "-B", "-c", program, "run", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def resumes(tmp_path, server):
    """Checks that `out` is partial, and ends as an undisturbed run with few calls repeated."""
    tomsim.run(out=tmp_path / "whole", base_url=server.url, **OPTIONS)
    needed, server.bodies = len(server.bodies), []

    def check(out):
        assert 0 < len(tomsim.load_results(out)) < 40
        tomsim.run(out=out, base_url=server.url, **OPTIONS)
        assert records(out) == records(tmp_path / "whole")
        assert needed <= len(server.bodies) <= needed + OPTIONS["concurrency"]

    return check


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal(tmp_path, server, resumes, stop):
    halfway, stopped = threading.Event(), threading.Event()

    def respond(body):
        if len(server.bodies) > 16:
            halfway.set()
            stopped.wait()
        return obedient(body)

    server.respond = respond
    process = start(server, tmp_path / "out", AT_A_TERMINAL)
    try:
        assert halfway.wait(120)
        with pytest.raises(tomsim.InputError, match="another process"):
            tomsim.run(out=tmp_path / "out", base_url=server.url, **OPTIONS)
        process.send_signal(stop)
        _, message = process.communicate(timeout=120)
    finally:
        process.kill()
        stopped.set()
    if stop != signal.SIGKILL:
        assert (process.returncode, "Traceback" in message) == (1, False)
        assert "Partial run" in (tmp_path / "out/report.html").read_text()
    resumes(tmp_path / "out")


def test_a_full_disk(tmp_path, server, resumes):
    process = start(server, tmp_path / "out", FULL_DISK)
    _, message = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in message, "run.sqlite" in message) == (1, False, True)
    resumes(tmp_path / "out")


def test_a_spent_quota(tmp_path, server, resumes):
    quota = 429, {"error": {"message": "No credit", "code": "insufficient_quota"}}
    server.respond = lambda body: quota if len(server.bodies) > 16 else obedient(body)
    with pytest.raises(tomsim.RunStopped, match="No credit"):
        tomsim.run(out=tmp_path / "out", base_url=server.url, **OPTIONS)
    server.respond = obedient
    resumes(tmp_path / "out")


def test_more_repeats_and_items_extend_a_run(tmp_path, model):
    options = {"tasks": [2, 5], "reuse": False, "until": "effects"}
    tomsim.run(out=tmp_path / "grown", limit=1, **options)
    tomsim.run(out=tmp_path / "grown", limit=2, repeats=2, **options)
    assert len(model.requests) == len(set(model.requests))
    tomsim.run(out=tmp_path / "whole", limit=2, repeats=2, **options)
    assert records(tmp_path / "grown") == records(tmp_path / "whole")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ({"revision": "a"}, {"revision": "b"}, "model revision was a, now b"),
        ({"server": "one"}, {"server": "two"}, "model server was one, now two"),
        ({"server": "one", "revision": "a"}, {"server": "two", "revision": "a"}, None),
    ],
)
def test_a_run_follows_only_its_own_weights(tmp_path, model, old, new, message):
    model.identity = ModelIdentity(name="some", **old)
    tomsim.run(out=tmp_path, limit=1, until="action", reuse=False)
    model.identity = ModelIdentity(name="some", **new)
    if message:
        with pytest.raises(tomsim.InputError, match=message):
            tomsim.run(out=tmp_path, limit=1)
    else:
        tomsim.run(out=tmp_path, limit=1, reuse=False)
        assert len(model.requests) == len(set(model.requests))
        assert json.loads((tmp_path / "summary.json").read_text())["rated"] == 5


def test_a_server_that_fails_to_list_its_models_costs_no_run(tmp_path, server, monkeypatch):
    monkeypatch.setattr(listing, "MAX_TRIES", 1)
    listed = 200, {"data": [{"id": "some", "root": "weights"}]}

    def run(limit, models):
        server.list_models = lambda: models
        return tomsim.run(out=tmp_path, base_url=server.url, **OPTIONS | {"limit": limit})

    run(1, failure(503))
    assert len(run(2, listed)) == 10
    with pytest.raises(tomsim.RunStopped, match="does not say which weights"):
        run(3, failure(503))
    server.respond = lambda _: failure(401)
    with pytest.raises(tomsim.RunStopped, match="key was not accepted"):
        run(3, failure(401))


def test_corrected_labels_reach_the_stored_records(tmp_path, model):
    sheet = write_sheet(tmp_path / "IR_task1.csv", {"register": "formal"})
    tomsim.run(sheet, out=tmp_path / "out", reuse=False)
    model.batches = []
    rows = tomsim.run(write_sheet(sheet, {"register": "casual"}), out=tmp_path / "out", reuse=False)
    assert (set(rows["register"]), model.requests) == ({"casual"}, [])


def test_replies_that_come_one_by_one_leave_no_simulation_waiting(tmp_path, model):
    def trickle(requests):
        for position, reply in enumerate(model.answer(requests)):
            yield position, reply
            time.sleep(0.01)

    model.answer_as_ready = trickle
    options = {"out": tmp_path, "limit": 8, "until": "action", "concurrency": 40}
    with pytest.raises(tomsim.RunStopped):
        tomsim.run(budget="33calls", **options)
    assert len(tomsim.run(**options)) == 80
