#!/usr/bin/env bash
# Runs a bundle, with the quality rule, on a GPU machine that has only its driver and the Vulkan and EGL loaders.
# ARCHIVE comes from ./run package --stripped, and the options are those of ./run bench.
# Leaves results.jsonl, table.txt, log.txt and pictures.tar in the folder.
set -euo pipefail
usage="Usage: run-on-gpu.sh OUTPUT_FOLDER ARCHIVE [OPTION...]"
bundle=$(cd "$(dirname "$0")" && pwd)
out=${1:?$usage} archive=${2:?$usage}
shift 2

BENCH_WORK=$(mktemp -d)
trap 'rm -rf "$BENCH_WORK"' EXIT
export BENCH_WORK BENCH_HIGHGROUND=$BENCH_WORK/highground/bin/highground
export BENCH_WARM_UP=${BENCH_WARM_UP:-40} BENCH_FRAMES=${BENCH_FRAMES:-100} BENCH_TIMEOUT=${BENCH_TIMEOUT:-90}
export BENCH_REFERENCES=${BENCH_REFERENCES:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/highground-bench/references}
node=$BENCH_WORK/node results=$BENCH_WORK/results

# Containers often mount NVIDIA's driver where the loaders do not look.
vulkan_driver=/usr/local/nvidia/share/vulkan/icd.d/nvidia_icd.json
egl_driver=/usr/local/nvidia/share/glvnd/egl_vendor.d/10_nvidia.json
[[ -f $vulkan_driver ]] && export VK_DRIVER_FILES=${VK_DRIVER_FILES:-$vulkan_driver}
[[ -f $egl_driver ]] && export __EGL_VENDOR_LIBRARY_FILENAMES=${__EGL_VENDOR_LIBRARY_FILENAMES:-$egl_driver}

decompress() {
    if type -P xz >/dev/null; then xz -dc; else
        python3 -c 'import lzma, sys; sys.stdout.buffer.write(lzma.decompress(sys.stdin.buffer.read()))'
    fi
}

for packed in "$archive" "$bundle"/{engines,scripts}.tar.xz; do decompress <"$packed" | tar -x -C "$BENCH_WORK"; done
decompress <"$bundle/node.xz" >"$node"
chmod +x "$node"
"$node" "$BENCH_WORK/app/scene/generate.mjs" skirmish "$BENCH_WORK/scene"

status=0
"$node" "$BENCH_WORK/app/harness/main.mjs" --quality "$@" "$results" || status=$?

mkdir -p "$out"
cp "$results"/{results.jsonl,table.txt,log.txt} "$out"
shopt -s nullglob
(cd "$results" && "$node" "$BENCH_WORK/app/harness/halve.mjs" ./*.png && tar -c --files-from=/dev/null ./*.png) >"$out/pictures.tar"
exit $status
