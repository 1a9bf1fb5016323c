"""Set-up takes PyTorch's CPU build where it can, and refuses a Mac that has no build."""

import os
import re
import subprocess
import sys
import threading
import venv
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = ROOT / ".tools/bin/uv"
(PINNED,) = re.findall(r"^torch==(.+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
needs_uv = pytest.mark.skipif(
    sys.platform != "linux" or not UV.exists(), reason="needs Linux, and the uv of `make setup`"
)


def run(tmp_path, *command, programs=(), **variables):
    """Runs a command with these stand-ins, given as shell code, for the system's programs."""
    for name, code in dict(programs).items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{code}\n")
        (tmp_path / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}", "UV_NO_CACHE": "1", "UV_NO_CONFIG": "1"}
    return subprocess.run(command, cwd=ROOT, env=env | variables, capture_output=True, text=True)


def write_wheel(folder, version):
    folder.mkdir(parents=True)
    about = f"torch-{version}.dist-info"
    with zipfile.ZipFile(path := folder / f"torch-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", "")
    return path


@pytest.fixture
def index(tmp_path):
    write_wheel(tmp_path / "index/cpu/torch", f"{PINNED}+cpu")
    write_wheel(tmp_path / "index/usual/torch", PINNED)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "index")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv/bin/python"


def installed(python):
    return [one.name for one in python.parents[1].glob("lib/*/site-packages/torch-*")]


def install_torch(tmp_path, python, finds_gpu=False, **variables):
    programs = {"nvidia-smi": "true" if finds_gpu else "false"}
    done = run(
        tmp_path, "sh", "scripts/install_torch.sh", UV, python, programs=programs, **variables
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def install_usual(tmp_path, python, index):
    command = (UV, "pip", "install", "--python", python, "--constraint", "constraints.txt", "torch")
    run(tmp_path, *command, "--default-index", f"{index}/usual").check_returncode()


@needs_uv
def test_with_no_gpu_the_cpu_build_is_installed_and_then_kept(tmp_path, python, index):
    assert "make setup GPU=yes" in install_torch(tmp_path, python, TORCH_INDEX=f"{index}/cpu")
    install_usual(tmp_path, python, index)
    assert installed(python) == [f"torch-{PINNED}+cpu.dist-info"]


@needs_uv
def test_another_build_is_never_replaced(tmp_path, python, index):
    install_usual(tmp_path, python, index)
    assert install_torch(tmp_path, python, TORCH_INDEX=f"{index}/cpu") == ""
    assert installed(python) == [f"torch-{PINNED}.dist-info"]


@needs_uv
def test_a_gpu_or_a_missing_cpu_build_leaves_it_to_the_usual_one(tmp_path, python, index):
    assert "CUDA" in install_torch(tmp_path, python, finds_gpu=True, TORCH_INDEX=f"{index}/cpu")
    assert "CUDA" in install_torch(tmp_path, python, GPU="yes", TORCH_INDEX=f"{index}/cpu")
    assert "cannot be had (No" in install_torch(tmp_path, python, TORCH_INDEX=f"{index}/usual")
    assert "cannot be had (No" in install_torch(tmp_path, python, UV_OFFLINE="1")
    assert not installed(python)


@pytest.mark.parametrize(
    ("is_apple", "machine", "macos", "refusal"),
    [
        (True, "arm64", "14.0", None),
        (True, "arm64", "26.1", None),
        (True, "arm64", "13.7.1", "needs macOS 14"),
        (True, "x86_64", "15.2", "arch -arm64 make setup"),
        (False, "x86_64", "15.2", "Macs with an Intel chip"),
    ],
)
def test_a_mac_with_no_build_is_told_why(tmp_path, is_apple, machine, macos, refusal):
    programs = {
        "uname": f'[ "$1" = -s ] && echo Darwin || echo {machine}',
        "sw_vers": f"echo {macos}",
        "sysctl": "echo 1" if is_apple else "false",
    }
    done = run(tmp_path, "sh", "scripts/check_mac.sh", programs=programs)
    assert done.returncode == bool(refusal) and (refusal or "") in done.stderr
