#!/usr/bin/env bash
# Packs the peers, the harness and Node itself into $BENCH_WORK/bundle, for a GPU machine without a network.
set -euo pipefail
source "$(dirname "$0")/env.sh"
"$source_dir/build.sh"
cd "$BENCH_WORK"
node=$(realpath "$(type -P node)") binutils=env/bin/x86_64-conda-linux-gnu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

compress() { xz --x86 --lzma2=preset=6,dict=64MiB; }

# A third of Node is ICU's tables of locales, which nothing here reads; as zeros they take no room.
pack_node() {
    local tables address offset size
    tables=$("$binutils-nm" --print-size "$node" | grep -E ' icudt[0-9]+_dat$') || die "$node: this Node is not self-contained"
    read -r address size _ <<<"$tables"
    offset=$("$binutils-objdump" -sF --start-address="0x$address" --stop-address=$((0x$address + 1)) "$node" |
        grep -oP 'file offset: \K0x\w+')
    cp "$node" "$scratch/node"
    dd if=/dev/zero of="$scratch/node" bs=1M seek=$((offset)) count=$((0x$size)) \
        iflag=count_bytes oflag=seek_bytes conv=notrunc status=none
    "$binutils-strip" "$scratch/node"
    compress <"$scratch/node" >bundle/node.xz
}

pack_three() {
    cp -r --parents app/node_modules/three/{package.json,LICENSE,build} \
        app/node_modules/three/examples/jsm/{lights/SunLight*,utils/BufferGeometryUtils.js} \
        app/node_modules/webgpu/{package.json,index.js,dist/linux-x64} "$scratch"
    "$binutils-strip" --strip-unneeded "$scratch"/app/node_modules/webgpu/dist/linux-x64/dawn.node
    tar -c -C "$scratch" app | compress >bundle/three.tar.xz
}

pack_ogre() { tar -c ogre/lib | compress >bundle/ogre.tar.xz; }

mkdir -p bundle
refresh bundle/node.xz pack_node "$node" "$source_dir/bundle.sh"
refresh bundle/three.tar.xz pack_three app/package.json "$source_dir/bundle.sh"
refresh bundle/ogre.tar.xz pack_ogre ogre/lib
tar -c ogre/{ogre-peer,media} -C "$source_dir" --transform 's,^\(harness\|scene\|peers\),app/&,' harness scene peers/three |
    xz >bundle/harness.tar.xz
install -m 755 "$source_dir/run-on-gpu.sh" bundle
du -sh "$BENCH_WORK/bundle"
