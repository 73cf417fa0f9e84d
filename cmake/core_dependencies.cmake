# What the renderer links. The installed package reads this too, for the static library.

find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
if(HIGHGROUND_TRACY)
    find_package(Tracy REQUIRED)
endif()

# msdfgen's own package file would also ask for the libraries of its importers, which are not used.
find_package(PkgConfig REQUIRED)
pkg_check_modules(shapers REQUIRED harfbuzz>=7 fribidi)
find_library(MSDFGEN_LIBRARY msdfgen-core REQUIRED)
if(NOT TARGET highground::text_dependencies)
    add_library(highground::text_dependencies INTERFACE IMPORTED)
    target_link_libraries(highground::text_dependencies INTERFACE ${shapers_LINK_LIBRARIES} ${MSDFGEN_LIBRARY})
endif()
