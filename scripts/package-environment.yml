# What packaging needs besides environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - xz
  # The build without ICU, whose tables would add 9 MiB to every archive. libarchive links libxml2 for a format that
  # highground does not read. This build cannot share an environment with HarfBuzz.
  - libxml2-16=2.15.4=hbdfff7e_1
