# The formatters and linters. They are kept out of environment.yml so that a first build does not wait for them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0 # Holds the compiler's own headers, which clang-tidy needs.
  - shellcheck=0.11
  - biome=2.4
