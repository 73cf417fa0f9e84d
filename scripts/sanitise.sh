#!/usr/bin/env bash
# Builds and runs tests/reliability under sanitisers. Usage: sanitise.sh address|thread [GOOGLETEST OPTION...]
# ./run calls it, within the environment.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
source "$root/scripts/environment.sh"
kind=${1:-}
[[ $kind == address || $kind == thread ]] || die "Usage: ./run sanitise address|thread [GOOGLETEST OPTION...]"
shift
folder=$root/build-$kind

[[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$kind"
cmake --build "$folder" --target reliability_tests --parallel "$(nproc)"

# NVIDIA's driver crashes under the thread sanitiser.
export HIGHGROUND_DEVICE=${HIGHGROUND_DEVICE:-cpu}

# Drivers stay loaded to the end, so that reports can name them. Lavapipe and the validation layer leak a little,
# and have locks of their own.
export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
printf 'leak:%s\n' libLLVM CommonPostCallRecordEnumeratePhysicalDevice >"$folder/leaks.txt"
printf 'called_from_lib:%s.so\n' libLLVM libvulkan_lvp libVkLayer_khronos_validation libtbb >"$folder/races.txt"
export LSAN_OPTIONS=suppressions=$folder/leaks.txt:print_suppressions=0 TSAN_OPTIONS=suppressions=$folder/races.txt
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
[[ $kind == address ]] || set -- '--gtest_filter=Threads.*' "$@"
exec "$folder/bin/reliability_tests" "$@"
