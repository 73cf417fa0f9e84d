# rattler-build build --recipe conda/recipe.yaml --channel conda-forge
package:
  name: highground
  version: 0.1.0

source:
  path: ..

build:
  script:
    - >-
      cmake -S . -B build -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DHIGHGROUND_TESTS=OFF -DHIGHGROUND_EXAMPLES=OFF
    - cmake --build build --target install --parallel "$CPU_COUNT"

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake
    - ninja
    - pkg-config
    - shaderc
  host:
    - assimp
    - cli11
    - draco
    - fmt
    - font-ttf-dejavu-sans-mono
    - fribidi
    - glfw
    - glm
    - harfbuzz
    - imgui
    - libarchive
    - libjpeg-turbo
    - libpng
    - libtiff
    - libvulkan-headers
    - libvulkan-loader
    - lua 5.4.*
    - meshoptimizer
    - msdfgen
    - nlohmann_json
    - openexr
    - reproc-cpp
    - tbb-devel
    - tomlplusplus
    - utfcpp
    - vulkan-memory-allocator
    - xxhash
    - zlib
  # These do not add themselves.
  run:
    - ${{ pin_compatible('meshoptimizer', upper_bound='x.x') }}
    - ${{ pin_compatible('draco', upper_bound='x.x') }}

tests:
  - package_contents:
      bin: [highground]
      lib: [highground, highground_importers, highground_c]
      include: [highground/highground.hpp, highground/highground.h]
  - script:
      - highground render island --device cpu --size 160x90 -o island.png
    requirements:
      run: [mesa-lavapipe]

about:
  summary: A renderer for strategy games
  license: MIT
  license_file: [LICENSE, licenses/DejaVu.txt]
