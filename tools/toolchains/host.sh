#!/bin/bash
# What building and testing on the CPU needs, beyond g++ 16 and CMake 4.4.
set -euo pipefail
source "$(dirname "$0")/common.sh"

packages=(ninja-build ccache libgtest-dev libgmock-dev libflint-arb-dev python3-numpy)
if command -v apt-get > /dev/null; then
  debian_packages "${packages[@]}"
else
  echo "This is not Debian, so install your system's equivalents of: ${packages[*]}" >&2
fi
