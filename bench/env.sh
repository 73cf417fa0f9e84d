# shellcheck shell=bash
# Sourced by the other scripts: where the sources are, and where everything built goes.
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$source_dir/../scripts/environment.sh"
export BENCH_WORK=${BENCH_WORK:-$cache/highground-bench}

# refresh PRODUCT FUNCTION SOURCE...: calls the function unless the product was made from these very sources.
refresh() {
    local product=$BENCH_WORK/$1 stamp=$BENCH_WORK/stamps/${1//\//-} make=$2 digest
    shift 2
    digest=$(find "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | sha256sum)
    if [[ -e $product && -f $stamp && $(<"$stamp") == "$digest" ]]; then return; fi
    echo "Making $product" >&2
    mkdir -p "$BENCH_WORK/stamps"
    rm -f "$stamp"
    "$make"
    echo "$digest" >"$stamp"
}
