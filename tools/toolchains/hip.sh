#!/bin/bash
# Installs clang, HIP and AMD's device libraries. hip.cmake selects them for AMD's GPUs, and
# hip_nvidia.cmake selects HIP's headers with the nvcc that is on the path.
set -euo pipefail
source "$(dirname "$0")/common.sh"

debian_packages ninja-build libgtest-dev libgmock-dev \
  clang-19 clang-tools-19 lld-19 libomp-19-dev libamdhip64-dev
conda_packages rocm --no-deps rocm-device-libs=6.4.3
