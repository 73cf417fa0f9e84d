#!/usr/bin/env bash
# Packs the peers, the harness and Node itself into $BENCH_WORK/bundle, for a GPU machine without a network.
set -euo pipefail
source "$(dirname "$0")/env.sh"
"$source_dir/build.sh"
cd "$BENCH_WORK"
node=$(realpath "$(type -P node)")

pack_node() { xz -c "$node" >bundle/node.xz; }

pack_engines() {
    tar -c ogre app/node_modules/three/{package.json,LICENSE,build,examples/jsm/{lights,utils}} \
        app/node_modules/webgpu/{package.json,index.js,dist/linux-x64} | xz -T0 >bundle/engines.tar.xz
}

mkdir -p bundle
refresh bundle/node.xz pack_node "$node"
refresh bundle/engines.tar.xz pack_engines ogre app/package.json
tar -c app/{harness,scene,peers/three} | xz >bundle/scripts.tar.xz
install -m 755 "$source_dir/run-on-gpu.sh" bundle
du -sh "$BENCH_WORK/bundle"
