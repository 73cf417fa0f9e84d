# The linter and the type checker of the Python example.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ruff=0.16
  - mypy=2.3
