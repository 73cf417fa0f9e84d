#!/usr/bin/env bash
# Passes the libraries, the program and the examples through MinGW's compiler, which Debian has as g++-mingw-w64-x86-64-posix.
# It links nothing: conda-forge's libraries for Windows are built for MSVC. Usage: check-windows.sh [FILE...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
[[ -d build/shaders ]] || { echo "Run ./run build first: it generates headers." >&2 && exit 1; }
(($#)) || { mapfile -t files < <(find src examples -name '*.cpp') && set -- "${files[@]}"; }

out=build/windows
mkdir -p $out
compile=("${MINGW_CXX:-x86_64-w64-mingw32-g++-posix}" -std=c++20 -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -Iinclude -Isrc -Ibuild/shaders -Ibuild/examples
    -idirafter .env/include -idirafter .env/include/OpenEXR -idirafter .env/include/Imath
    -DGLM_FORCE_DEPTH_ZERO_TO_ONE -DGLM_FORCE_CTOR_INIT -DGLFW_INCLUDE_NONE -DHG_BUILDS_DLL
    '-DHIGHGROUND_VERSION=""' '-DHIGHGROUND_VULKAN_DATA=""')
grep '^#include' build/CMakeFiles/highground.dir/cmake_pch.hxx >$out/common.h
"${compile[@]}" -x c++-header $out/common.h
printf '%s\n' "$@" | xargs -d '\n' -n 1 -P "$(nproc)" "${compile[@]}" -include $out/common.h -fsyntax-only
echo "$# files passed."
