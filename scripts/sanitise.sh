#!/usr/bin/env bash
# Builds and runs tests/reliability under sanitisers. Usage: sanitise.sh address|thread [GOOGLETEST OPTION...]
# ./run calls it, within the environment.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
source "$root/scripts/environment.sh"
kind=${1:-}
[[ $kind == address || $kind == thread ]] || die "Usage: ./run sanitise address|thread [GOOGLETEST OPTION...]"
shift

[[ -f $root/build-$kind/build.ninja ]] || cmake -S "$root" --preset "$kind"
cmake --build "$root/build-$kind" --target reliability_tests --parallel "$(nproc)"

# Drivers stay loaded to the end, so that reports can name them.
export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-halt_on_error=1:print_stacktrace=1}
[[ $kind == address ]] || set -- '--gtest_filter=Threads.*' "$@"
exec "$root/build-$kind/bin/reliability_tests" "$@"
