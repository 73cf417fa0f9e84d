# The peers' compiler, engine and software drivers. Mesa is the release that highground's own environment has.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14
  - nlohmann_json
  - ogre-next=2.3.3
  - libvulkan-loader
  - mesa-lavapipe=26.2
  - mesa-llvmpipe=26.2
