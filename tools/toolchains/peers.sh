#!/bin/bash
# The libraries that the benchmarks compare with. They come from conda-forge.
set -euo pipefail
source "$(dirname "$0")/common.sh"

debian_packages libbenchmark-dev libdivide-dev python3-venv python3-dev
if command -v micromamba > /dev/null; then
  conda_packages peers eigen=5.0.1 libboost-headers mkl-devel intel-cmplr-lib-rt
else
  echo "Install micromamba to compare with Eigen 5, SVML, MKL and Boost; going on without." >&2
fi
