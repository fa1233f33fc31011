#!/bin/bash
# The libraries that the benchmarks compare with. Most come from conda-forge.
set -euo pipefail
source "$(dirname "$0")/common.sh"

debian_packages libbenchmark-dev libdivide-dev python3-venv python3-dev
python3 -m venv --system-site-packages "$LOCKSTEP_PREFIX/python-bench"
"$LOCKSTEP_PREFIX/python-bench/bin/pip" install --quiet --disable-pip-version-check 'numpy>=2.2' scipy
if command -v micromamba > /dev/null; then
  # xtensor takes no later xsimd.
  conda_packages peers eigen=5.0.1 xtensor=0.27.1 xsimd=13.2 sleef libboost-headers mkl-devel \
    intel-cmplr-lib-rt
else
  echo "Install micromamba to compare with Eigen, xtensor, SVML, SLEEF, MKL and Boost." >&2
fi
