# Sourced by the steps that play a user: they work in $scratch, outside the checkout in $root.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/tools/toolchains/common.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

export CMAKE_GENERATOR=Ninja CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_CUDA_COMPILER_LAUNCHER=ccache
export CCACHE_BASEDIR=$scratch TMPDIR=$scratch
url=file://$root
werror=$(sed -n 's/^LOCKSTEP_WERROR:BOOL=//p' "$root/build/dev/CMakeCache.txt")
commit=$(git -C "$root" rev-parse HEAD)

build_dev() {
  CCACHE_BASEDIR=$root cmake --build "$root/build/dev" --target "$@"
}

# Runs a program made from tests/package, and compares its result with the committed one.
check_job() {
  local how=$1
  shift
  "$@" | diff - "$root/tests/package/expected.txt"
  echo "The job ran from $how"
}
