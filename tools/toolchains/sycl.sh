#!/bin/bash
# Installs icpx and Intel's OpenCL runtime for CPUs (3.4 GB). sycl.cmake selects them.
set -euo pipefail
source "$(dirname "$0")/common.sh"

debian_packages ninja-build libgtest-dev libgmock-dev
conda_packages sycl dpcpp_linux-64=2025.3.2 intel-opencl-rt=2025.3.2
