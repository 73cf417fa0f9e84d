#!/usr/bin/env bash
# Formats or checks the given files, or all of them. Usage: lint.sh format|check [FILE...]
# ./run calls it, after configuring the build whose compile commands clang-tidy reads.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
source "$root/scripts/environment.sh"
tools=$cache/highground/lint python_tools=$cache/highground/python

all_files() {
    find . -type d \( -path './build*' -o -name .env -o -name .git -o -name node_modules \) -prune -o -type f -printf '%P\n' |
        sort
}

# select_files ARRAY PATTERN
select_files() { mapfile -t "$1" < <(printf '%s\n' "${files[@]}" | grep -E "$2"); }

# with_files ARRAY COMMAND...: runs the command on the array's files, if it has any.
with_files() {
    local -n list=$1
    shift
    ((${#list[@]} == 0)) || "$@" "${list[@]}"
}

# precompile TARGET
precompile() {
    local target=x86_64-conda-linux-gnu
    "$tools/bin/clang++-22" --target=$target --gcc-toolchain="$CONDA_PREFIX" --sysroot="$CONDA_PREFIX/$target/sysroot" \
        -isystem "$CONDA_PREFIX/include" -DFMT_SHARED -DGLM_FORCE_CTOR_INIT -DGLM_FORCE_DEPTH_ZERO_TO_ONE \
        -std=c++20 -O2 -fno-math-errno -fpch-instantiate-templates -w \
        -x c++-header "build/CMakeFiles/$1.dir/cmake_pch.hxx" -o "build/lint/$1.pch"
}

clang_tidy() {
    local targets
    # Generates headers, such as the table of shaders, without compiling any C++.
    ninja -C build build.ninja >/dev/null || return
    mapfile -t targets < <(ninja -C build -t targets all | grep -o '^cmake_object_order_depends_target_[^:]*')
    ninja -C build --quiet "${targets[@]}" || return

    # Clang cannot read GCC's precompiled headers, so it gets its own, with one set of flags for all targets.
    mkdir -p build/lint
    precompile highground &
    precompile test_support && wait $! || return
    sed -E -e 's/ -(fpch-preprocess|Winvalid-pch|fPIC|fvisibility[^ ]*)//g' \
        -e 's/ -include [^ ]*test_support.dir[^ ]*/ -include-pch lint\/test_support.pch/' \
        -e 's/ -include (\\"[^"]*"|[^ ]+)/ -include-pch lint\/highground.pch/' build/compile_commands.json \
        >build/lint/compile_commands.json

    # The largest files start first, so that no core idles at the end.
    stat --format='%s %n' "$@" | sort -rn | cut -d ' ' -f 2- |
        xargs -d '\n' -n 1 -P "$(nproc)" "$tools/bin/clang-tidy" --quiet -p build/lint \
            --extra-arg=-Wno-unknown-warning-option
}

mode=${1:?Usage: lint.sh format|check [FILE...]}
shift
files=()
for file in "$@"; do
    [[ -f $file ]] || die "$file: no such file"
    files+=("$(realpath --relative-to="$root" "$file")")
done
cd "$root"
(($#)) || mapfile -t files < <(all_files)

select_files c_family '\.(c|cpp|h|hpp|glsl|comp|vert|frag)$'
select_files compiled '^(src|tests|examples|bench/features)/.*\.(c|cpp)$'
select_files javascript '\.(mjs|css)$'
python=()
select_files python '\.py$'
select_files shell '\.sh$|(^|/)run$'
ensure_environment "$tools" scripts/lint-environment.yml
((${#python[@]} == 0)) || ensure_environment "$python_tools" scripts/python-environment.yml

if [[ $mode == format ]]; then
    with_files python "$python_tools/bin/ruff" format --no-cache --quiet
    with_files c_family "$tools/bin/clang-format" -i
    with_files javascript "$tools/bin/biome" format --write
    exit
fi

failed=()
with_files c_family "$tools/bin/clang-format" --dry-run --Werror || failed+=(clang-format)
with_files shell "$tools/bin/shellcheck" --external-sources --source-path=SCRIPTDIR:. || failed+=(shellcheck)
with_files javascript "$tools/bin/biome" check --error-on-warnings || failed+=(biome)
with_files python "$python_tools/bin/ruff" format --no-cache --quiet --check || failed+=("ruff format")
with_files python "$python_tools/bin/ruff" check --no-cache --quiet || failed+=(ruff)
with_files python "$python_tools/bin/mypy" --strict --cache-dir build/mypy --no-error-summary || failed+=(mypy)
with_files compiled clang_tidy || failed+=(clang-tidy)
((${#failed[@]} == 0)) || die "Lint failed: ${failed[*]}. ./run format mends what is only layout."
echo "Lint passed."
