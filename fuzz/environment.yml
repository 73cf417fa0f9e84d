# The compiler that has libFuzzer. The libraries are those of the main environment.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
