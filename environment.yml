# Everything that building, testing and running highground needs. ./run installs it.
name: highground
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - gxx_linux-64=14
  - cmake
  - ninja
  - ccache
  - pkg-config
  - patchelf
  # Vulkan
  - libvulkan-headers
  - libvulkan-loader
  - vulkan-memory-allocator
  - shaderc
  - spirv-tools
  - vulkan-validation-layers
  - mesa-lavapipe=26.2
  # Window and tool panels
  - glfw
  - imgui
  # Geometry
  - glm
  - meshoptimizer
  - assimp
  - draco
  # Pictures
  - libpng
  - libjpeg-turbo
  - libtiff
  - openexr
  - zlib
  # Text
  - freetype
  - harfbuzz
  - fribidi
  - msdfgen
  # Files and command line
  - libarchive
  - xxhash
  - lua=5.4
  - tomlplusplus
  - nlohmann_json
  - cli11
  - reproc-cpp
  - utfcpp
  - fmt
  # Threads and tests
  - tbb-devel
  - gtest
