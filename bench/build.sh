#!/usr/bin/env bash
# Generates the scenes and builds the peers under $BENCH_WORK, skipping whatever is up to date.
set -euo pipefail
source "$(dirname "$0")/env.sh"
type -P node npm >/dev/null || die "The benchmark needs Node.js 20.15 or later, with npm."

generate_scene() { node "$source_dir/scene/generate.mjs" "$scene" "$BENCH_WORK/$scene"; }

install_three() {
    cp "$source_dir/peers/three/package.json" "$BENCH_WORK/app"
    npm install --prefix "$BENCH_WORK/app" --silent --ignore-scripts --no-package-lock
}

build_ogre() { "$source_dir/peers/ogre/build.sh"; }

# The three.js peer runs from a copy, where Node finds the packages beside them.
rm -rf "$BENCH_WORK"/app/{peers,scene}
mkdir -p "$BENCH_WORK/app/peers"
cp -r "$source_dir/scene" "$BENCH_WORK/app"
cp -r "$source_dir/peers/three" "$BENCH_WORK/app/peers"

ensure_environment "$BENCH_WORK/env" "$source_dir/environment.yml"
for scene in skirmish town; do refresh "$scene" generate_scene "$source_dir/scene"; done
refresh app/node_modules install_three "$source_dir/peers/three/package.json"
refresh ogre build_ogre "$source_dir"/{peers/ogre,environment.yml}
