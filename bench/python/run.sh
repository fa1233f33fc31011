#!/bin/bash
# Usage: run.sh RESULTS_FOLDER [gpu]   Installs this checkout in an environment of its own, and
# times it. The GPU's rows need PyTorch in the python3 that is on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/tools/toolchains/common.sh"
"$root/tools/toolchains/peers.sh"
environment=$LOCKSTEP_PREFIX/python-bench
cuda=OFF
[[ ${2:-} != gpu ]] || cuda=ON

mkdir -p "$1"
CXX=c++ CMAKE_CXX_COMPILER_LAUNCHER=ccache "$environment/bin/pip" install --quiet "$root" \
  --config-settings=build-dir=build/python --config-settings=cmake.define.LOCKSTEP_PYTHON_CUDA=$cuda
"$environment/bin/python" "$root/bench/python/functions.py" --json "$1/python.json"
if [[ $cuda == ON ]] && "$environment/bin/python" -c 'import torch'; then
  "$environment/bin/python" "$root/bench/python/functions.py" --gpu --json "$1/python_cuda.json"
fi
