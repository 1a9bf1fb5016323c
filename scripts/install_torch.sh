#!/bin/sh
# Installs PyTorch's CPU build on Linux with no NVIDIA GPU, since the usual build there brings
# several GB of CUDA libraries. Where this installs nothing, set-up goes on to the usual build.
#
#     install_torch.sh UV PYTHON
#
# GPU=yes or GPU=no overrides the search for a GPU. TORCH_INDEX names a mirror of the CPU builds.
set -eu
uv=$1 python=$2

# On a Mac, the usual build has no CUDA.
[ "$(uname -s)" = Linux ] || exit 0

# A build for a GPU may have been installed on purpose, so only a CPU build is ever upgraded.
installed=$("$uv" pip freeze --quiet --python "$python" | sed -n '/^torch[= ]/p')
pinned=$(sed -n '/^torch==/p' constraints.txt)
case $installed in
"$pinned+cpu") exit 0 ;;
"" | *+cpu) ;;
*) exit 0 ;;
esac

case ${GPU:-} in
yes | no) has_gpu=$GPU ;;
"") nvidia-smi -L >/dev/null 2>&1 && has_gpu=yes || has_gpu=no ;;
*) echo "GPU is $GPU: expected yes or no." >&2 && exit 2 ;;
esac
if [ "$has_gpu" = yes ]; then
    echo "Installing PyTorch with its CUDA libraries, for an NVIDIA GPU (about 6 GB on disk)."
    exit 0
fi

if [ -n "${TORCH_INDEX:-}" ]; then
    set -- --default-index "$TORCH_INDEX"
else
    set -- --torch-backend cpu
fi
set -- "$uv" pip install --quiet --python "$python" --no-deps "$@" "$pinned+cpu"

# Many networks reach only one package index, so a first look gives up soon.
if cause=$(UV_HTTP_RETRIES=0 UV_HTTP_CONNECT_TIMEOUT=5 UV_HTTP_TIMEOUT=10 "$@" --dry-run 2>&1); then
    echo "Installing PyTorch's CPU build. If jobs will run on a GPU, as from a cluster's login node,"
    echo "remove .venv and run: make setup GPU=yes"
    exec "$@"
fi
echo "PyTorch's CPU build cannot be had ($(echo "$cause" | sed -n '1s/^error: //p'))."
echo "Installing the usual build, which also runs on a CPU but takes about 6 GB on disk."
