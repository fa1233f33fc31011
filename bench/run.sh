#!/bin/bash
# Usage: run.sh BUILD_FOLDER SUFFIX...   Runs the benchmarks of each back end ("" or _cuda).
set -euo pipefail
here=$(dirname "$0")
build=$1
shift
mkdir -p "$build/results"

for suffix in "$@"; do
  for kind in workloads functions; do
    json=$build/results/$kind$suffix.json
    "$build/bench/$kind/lockstep_bench_$kind$suffix" --benchmark_out="$json" > /dev/null
    python3 "$here/$kind/tables.py" "$json"
  done
  "$build/bench/small/lockstep_bench_small$suffix" --benchmark_min_time=0.1 \
    --benchmark_out="$build/results/small$suffix.json"
done
