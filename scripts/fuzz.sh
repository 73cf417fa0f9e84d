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
        HIGHGROUND_SEEDS=$folder/seeds.part "$root/build/bin/${tests}_tests" --gtest_brief=1 \
            --gtest_filter='-Particles*:Sample*:GameLook*:Damage*'
    done
    cp -r "$root/tests/scenes/version1/cove.files" seeds.part
    cp "$root/tests/scenes/version1/cove.toml" seeds.part/toml
    install -D -t seeds.part/json "$root/fuzz/benchmark.json"
    mv seeds.part seeds
fi

# The environment has binutils' symboliser, and not LLVM's.
export ASAN_OPTIONS=allow_addr2line=1 UBSAN_OPTIONS=allow_addr2line=1:print_stacktrace=1
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
failed=()
while read -r name sources extensions; do
    read -ra kinds <<<"$extensions"
    mkdir -p "corpus/$name" findings "${kinds[@]/#/seeds/}"
    grep -rohE '"[A-Za-z0-9_]{2,40}"' "$root/src/formats/$sources" | sort -u - "$root/fuzz/words.dict" >"$name.dict"
    HIGHGROUND_FUZZ_TARGET=$name bin/highground_fuzz "corpus/$name" "${kinds[@]/#/seeds/}" -dict="$name.dict" \
        -max_total_time="$seconds" -max_len=8192 -timeout=30 -rss_limit_mb=2048 -artifact_prefix="findings/$name-" \
        </dev/null || failed+=("$name")
done <<<"$targets"
((${#failed[@]} == 0)) || die "Findings in: ${failed[*]}. Their inputs are in $folder/findings."
