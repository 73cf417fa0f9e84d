#!/usr/bin/env bash
# Packs the built program with the libraries that it needs. ./run package builds it first.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/environment.sh"
env=$root/.env tools=$cache/highground/package
stripped_limit_mib=20
# Packages whose headers put code into the program. The licence of utfcpp asks for no notice there.
compiled_in=(cli11 glm nlohmann_json tomlplusplus vulkan-memory-allocator xxhash)

usage() {
    cat <<END
Usage: ./run package [OPTION...] [PROGRAM...]

Makes an archive that runs from any folder on x86-64 Linux. Each PROGRAM goes into bin/ beside highground.

  --stripped     Leave out lavapipe, the software device; the archive then stays under $stripped_limit_mib MiB
  --validation   Add the validation layer; point VK_ADD_LAYER_PATH at share/vulkan/explicit_layer.d to use it
  --fast         Compress quickly, into a larger file
  --into FOLDER  Make no archive, but complete what cmake --install has put into FOLDER
  -o FILE        Write FILE instead of build/package/highground-linux-x86_64[-stripped].tar.xz
END
}

is_part_of_glibc() { [[ $1 =~ ^(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv|util|mvec|anl))\.so ]]; }

# add_licence PACKAGE [FOLDER]: copies the package's licence files into that folder, or one of its own name.
add_licence() {
    local record unpacked target=$licences/${2:-$1}
    record=$(grep -lE "^ {2,4}\"name\": \"$1\"" "$env"/conda-meta/"$1"-*.json)
    unpacked=$(sed -nE 's/^ *"extracted_package_dir": "(.*)",?$/\1/p' "$record")
    if [[ -d $unpacked/info/licenses ]]; then
        mkdir -p "$target"
        cp -r "$unpacked/info/licenses/." "$target"
    elif [[ ! $into ]]; then
        die "The licence of $1 is not in $unpacked. If the package cache was cleaned, remove .env and run this again."
    fi
}

# A few packages leave their licence to a sibling: the GPL, to which GCC has an exception, comes with binutils.
add_licence_of_library() {
    local record package
    record=$(grep -lF "\"lib/$1\"" "$env"/conda-meta/*.json)
    package=$(basename "${record%-*-*}")
    case $package in
        libfreetype6) add_licence freetype ;;
        libgcc | libgomp | libsanitizer | libstdcxx)
            mkdir -p "$licences/gcc"
            cp "$env/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION" "$licences/gcc"
            [[ -f $licences/gcc/COPYING3 ]] || add_licence binutils_impl_linux-64 gcc
            ;;
        *) add_licence "$package" ;;
    esac
}

# add_binary FILE COPY RPATH: copies a program or library, and then every library that it needs.
add_binary() {
    local needed name
    install -m 755 "$1" "$2"
    "$env/bin/x86_64-conda-linux-gnu-strip" --strip-unneeded "$2"
    "$env/bin/patchelf" --force-rpath --set-rpath "$3" "$2"
    needed=$("$env/bin/patchelf" --print-needed "$2")
    for name in $needed; do add_library "$name"; done
}

add_library() {
    local file=$env/lib/$1
    if is_part_of_glibc "$1" || [[ -f $stage/lib/$1 ]]; then return; fi
    if [[ $1 == libxml2.so.* ]]; then file=$tools/lib/$1; fi
    [[ -f $file ]] || die "$1 is needed, but there is no $file"
    add_binary "$file" "$stage/lib/$1" "\$ORIGIN"
    add_licence_of_library "$1"
    # This SDL2 is a shim that opens SDL3 by name when the program starts, and aborts without it.
    if [[ $1 == libSDL2-* ]]; then add_library libSDL3.so.0; fi
}

# add_vulkan_module LIBRARY MANIFEST: the loader resolves a relative path from the manifest's folder.
add_vulkan_module() {
    local manifest=share/vulkan/$2
    add_library "$1"
    mkdir -p "$(dirname "$stage/$manifest")"
    sed -E "s|(\"library_path\": *)\"[^\"]*\"|\1\"../../../lib/$1\"|" "$env/$manifest" >"$stage/$manifest"
}

stripped='' validation='' preset=9 archive='' into='' extra_programs=()
while (($#)); do
    case $1 in
        --stripped) stripped=-stripped ;;
        --validation) validation=yes ;;
        --fast) preset=0 ;;
        -o) archive=${2:?-o needs a file name} && shift ;;
        --into) into=${2:?--into needs a folder} && shift ;;
        --help) usage && exit ;;
        -*) echo "Unknown option: $1" >&2 && usage >&2 && exit 2 ;;
        *) extra_programs+=("$1") ;;
    esac
    shift
done
archive=${archive:-$root/build/package/highground-linux-x86_64$stripped.tar.xz}
ensure_environment "$tools" "$root/scripts/package-environment.yml"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=${into:-$scratch/highground}
mkdir -p "$stage"/{bin,lib} "$(dirname "$archive")"
licences=$stage/${into:+share/highground/}licenses
if [[ $into ]]; then
    for library in "$root"/build/lib/libhighground*.so.*.*.*; do add_binary "$library" "$stage/lib/${library##*/}" "\$ORIGIN"; done
else
    cp -r "$root/LICENSE" "$root/licenses" "$stage"
fi
for package in "${compiled_in[@]}"; do add_licence "$package"; done
for program in "$root/build/bin/highground" "${extra_programs[@]}"; do
    [[ -f $program ]] || die "$program: no such program"
    add_binary "$program" "$stage/bin/${program##*/}" "\$ORIGIN/../lib"
done
[[ $stripped ]] || add_vulkan_module libvulkan_lvp.so icd.d/lvp_icd.x86_64.json
[[ ! $validation ]] || add_vulkan_module libVkLayer_khronos_validation.so explicit_layer.d/VkLayer_khronos_validation.json
env -i "$stage/bin/highground" --help >/dev/null || die "The packed program does not start"
if [[ $into ]]; then echo "$into" && exit; fi

tar -c -C "$scratch" --owner=0 --group=0 --sort=name highground |
    "$tools/bin/xz" --threads=0 --x86 --lzma2=preset=$preset >"$scratch/archive"
size_kib=$(($(stat --format=%s "$scratch/archive") / 1024))
if [[ $stripped && ! $validation && ${#extra_programs[@]} == 0 ]] && ((preset == 9 && size_kib >= stripped_limit_mib * 1024)); then
    die "The stripped archive has $size_kib KiB, and must stay under $stripped_limit_mib MiB"
fi
mv "$scratch/archive" "$archive"
echo "$archive ($size_kib KiB)"
