#!/bin/bash
# Installs a cross compiler, an emulator and GoogleTest for AArch64. arm.cmake selects them.
set -euo pipefail
source "$(dirname "$0")/common.sh"

debian_packages ninja-build qemu-user googletest
conda_packages arm-gcc gxx_impl_linux-aarch64=15.2.0
if [[ ! -f $LOCKSTEP_PREFIX/arm/lib/cmake/GTest/GTestConfig.cmake ]]; then
  work=$(mktemp --directory)
  trap 'rm -r "$work"' EXIT
  cmake -S /usr/src/googletest -B "$work" -G Ninja -Wno-deprecated --toolchain "$(realpath "$(dirname "$0")/arm.cmake")" \
    -DCMAKE_INSTALL_PREFIX="$LOCKSTEP_PREFIX/arm" > /dev/null
  cmake --build "$work" --target install > /dev/null
fi
