#!/bin/bash
# Installs a current g++, as $LOCKSTEP_PREFIX/gcc/bin/x86_64-conda-linux-gnu-g++.
set -euo pipefail
source "$(dirname "$0")/common.sh"

conda_packages gcc gxx_impl_linux-64=16.2.0
