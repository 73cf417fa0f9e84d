#!/usr/bin/env bash
# Runs a bundle on a GPU machine that has only its driver and the Vulkan and EGL loaders.
# ARCHIVE comes from ./run package, and the options are those of ./run bench. See README.md.
set -euo pipefail
usage="Usage: run-on-gpu.sh OUTPUT_FOLDER ARCHIVE [OPTION...]"
bundle=$(cd "$(dirname "$0")" && pwd)
out=${1:?$usage} archive=${2:?$usage}
shift 2

BENCH_WORK=$(mktemp -d)
trap 'rm -rf "$BENCH_WORK"' EXIT
export BENCH_WORK BENCH_HIGHGROUND=$BENCH_WORK/highground/bin/highground BENCH_TIMEOUT=${BENCH_TIMEOUT:-90}
export BENCH_REFERENCES=${BENCH_REFERENCES:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/highground-bench/references}
node=$BENCH_WORK/node app=$BENCH_WORK/app

# Containers often mount NVIDIA's driver where the loaders do not look.
vulkan_driver=/usr/local/nvidia/share/vulkan/icd.d/nvidia_icd.json
egl_driver=/usr/local/nvidia/share/glvnd/egl_vendor.d/10_nvidia.json
[[ -f $vulkan_driver ]] && export VK_DRIVER_FILES=${VK_DRIVER_FILES:-$vulkan_driver}
[[ -f $egl_driver ]] && export __EGL_VENDOR_LIBRARY_FILENAMES=${__EGL_VENDOR_LIBRARY_FILENAMES:-$egl_driver}

# As many references at once as the device's memory holds.
device_mib=$(nvidia-smi --id=0 --query-gpu=memory.free --format=csv,noheader,nounits 2>/dev/null) || device_mib=0
export BENCH_JOBS=${BENCH_JOBS:-$((device_mib > 8000 ? device_mib / 4000 : 1))}

decompress() {
    if type -P xz >/dev/null; then xz -dc; else
        python3 -c 'import lzma, sys; sys.stdout.buffer.write(lzma.decompress(sys.stdin.buffer.read()))'
    fi
}
unpack() { decompress <"$1" | tar -x -C "$BENCH_WORK"; }

started=()
in_background() {
    "$@" &
    started+=($!)
}
unpack "$bundle/harness.tar.xz"
for packed in "$archive" "$bundle"/{three,ogre}.tar.xz; do in_background unpack "$packed"; done
decompress <"$bundle/node.xz" >"$node"
chmod +x "$node"
for scene in skirmish town; do in_background "$node" "$app/scene/generate.mjs" "$scene" "$BENCH_WORK/$scene"; done
for job in "${started[@]}"; do wait "$job"; done

# Only a few small files reach the folder, and the reports do so even if the run is cut short.
results=$BENCH_WORK/results out=$(realpath -m "$out")
mkdir -p "$out" "$results"
ln -s "$out"/{table.md,results.jsonl,log.txt,sweep.svg} "$results"

status=0
"$node" "$app/harness/main.mjs" "$@" "$results" || status=$?

cd "$results"
shopt -s nullglob
pictures=(*.png)
if ((${#pictures[@]})); then
    printf '%s\0' "${pictures[@]}" | xargs -0 -P "$(nproc)" -I{} "$node" "$app/harness/picture-job.mjs" reduce {} 3 {}
    tar -c -f "$out/pictures.tar" "${pictures[@]}"
fi
exit $status
