#!/usr/bin/env bash
# Fuzzes one parser, or each in turn. Usage: fuzz.sh [TARGET|all] [SECONDS]
# ./run calls it, after building the tests whose files are the seeds.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
source "$root/scripts/environment.sh"
tools=$cache/highground/fuzz
folder=$root/build-fuzz
wanted=${1:-all} seconds=${2:-600}

ensure_environment "$tools" "$root/fuzz/environment.yml"
if [[ ! -f $folder/build.ninja ]]; then
    CXX=$tools/bin/clang++ CXXFLAGS='' cmake -S "$root" -B "$folder" -G Ninja \
        -DCMAKE_PREFIX_PATH="$CONDA_PREFIX;$tools/x86_64-conda-linux-gnu/sysroot/usr" \
        -DHIGHGROUND_FUZZ=ON -DHIGHGROUND_APPS=OFF -DHIGHGROUND_TESTS=OFF -DHIGHGROUND_EXAMPLES=OFF
fi
cmake --build "$folder" --target highground_fuzz --parallel "$(nproc)"
cd "$folder"

targets=$(bin/highground_fuzz)
[[ $wanted == all ]] || targets=$(grep "^$wanted " <<<"$targets") ||
    die "There is no target $wanted. There are: $(bin/highground_fuzz | cut -d ' ' -f 1 | xargs)"
if [[ ! -d seeds ]]; then
    for tests in maps models images effects; do
        HIGHGROUND_SEEDS=$folder/seeds "$root/build/bin/${tests}_tests" --gtest_brief=1 --gtest_filter='-Particles*'
    done
fi

failed=()
while read -r name extensions; do
    read -ra kinds <<<"$extensions"
    mkdir -p "corpus/$name" findings "${kinds[@]/#/seeds/}"
    HIGHGROUND_FUZZ_TARGET=$name bin/highground_fuzz "corpus/$name" "${kinds[@]/#/seeds/}" -max_total_time="$seconds" \
        -max_len=16384 -timeout=30 -rss_limit_mb=2048 -artifact_prefix="findings/$name-" </dev/null || failed+=("$name")
done <<<"$targets"
((${#failed[@]} == 0)) || die "Findings in: ${failed[*]}. Their inputs are in $folder/findings."
