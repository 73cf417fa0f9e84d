#!/usr/bin/env bash
# Measures this tree's build of highground beside the peers that build.sh made. See --help.
set -euo pipefail
source "$(dirname "$0")/env.sh"
build=$(dirname "$source_dir")/build
export BENCH_HIGHGROUND=${BENCH_HIGHGROUND:-$build/bin/highground} BENCH_OUT=$build/bench
exec node "$source_dir/harness/main.mjs" "$@"
