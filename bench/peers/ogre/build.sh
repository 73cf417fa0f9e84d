#!/usr/bin/env bash
# Builds the OGRE-Next peer into $BENCH_WORK/ogre, together with the libraries and shaders that it loads.
set -euo pipefail
source "$(dirname "$0")/../../env.sh"
here=$source_dir/peers/ogre env=$BENCH_WORK/env out=$BENCH_WORK/ogre templates=$BENCH_WORK/templates

# The ogre-next package lacks the engine's shader templates; Gazebo's package carries them.
hlms=$templates/share/gz/gz-rendering8/ogre2/media/Hlms
[[ -d $hlms ]] ||
    "$(package_manager)" create -y -q -p "$templates" --override-channels -c conda-forge --no-deps libgz-rendering8=8.2.2
rm -rf "$out"
mkdir -p "$out"/{lib,media/Hlms}
cp -r "$hlms"/{Common,Pbs} "$out/media/Hlms"
cp -r "$here/media" "$out"

"$env/bin/x86_64-conda-linux-gnu-g++" -std=c++17 -O2 -DNDEBUG -s "$here/main.cpp" -o "$out/ogre-peer" \
    -isystem"$env"/include{,/OGRE-Next{,/Hlms/Common,/Hlms/Pbs}} \
    -L"$env/lib" -Wl,-rpath-link,"$env/lib" -lOgreNextMain -lOgreNextHlmsPbs -l:libGL.so.1

# The OpenGL loaders stay behind: they belong to the machine that has the driver.
cp "$env/lib/OGRE-Next/RenderSystem_GL3Plus.so" "$out/lib"
LD_LIBRARY_PATH=$env/lib ldd "$out/ogre-peer" "$out/lib/RenderSystem_GL3Plus.so" |
    awk -v env="$env" 'index($3, env) == 1 && $1 !~ /^lib(E?GL|OpenGL)/ && !seen[$1]++ { print $3 }' | xargs -d '\n' cp -t "$out/lib"
"$env/bin/x86_64-conda-linux-gnu-strip" --strip-unneeded "$out"/lib/*
