# The renderer: no window system, editor or importer.

find_package(meshoptimizer REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

# Programs find the software device and the validation layers beside the Vulkan loader that they were built with.
cmake_path(GET Vulkan_LIBRARY PARENT_PATH vulkan_library_folder)
set(vulkan_data ${vulkan_library_folder}/../share/vulkan)

highground_library(highground)
add_library(highground::highground ALIAS highground)
highground_sources(highground src/core src/content src/gpu src/graph src/world src/render)
file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.cpp)
target_sources(highground PRIVATE ${api_sources})
set_source_files_properties(src/api/renderer.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS HIGHGROUND_VERSION="${PROJECT_VERSION}")
highground_shaders(highground ${PROJECT_SOURCE_DIR}/src)

# A game's surface shader is accepted only if it was compiled with these same sources.
file(GLOB_RECURSE shader_sources CONFIGURE_DEPENDS src/*.glsl src/*.layout.h src/*.comp src/*.frag)
set(fingerprint ${PROJECT_BINARY_DIR}/shader_fingerprint.cpp)
add_custom_command(OUTPUT ${fingerprint} DEPENDS ${shader_sources} cmake/surface_shader.cmake
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${fingerprint}
        -P ${PROJECT_SOURCE_DIR}/cmake/surface_shader.cmake
    COMMENT "Hashing the shaders")
target_sources(highground PRIVATE ${fingerprint})
set_source_files_properties(${fingerprint} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

target_include_directories(highground PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(highground PRIVATE meshoptimizer::meshoptimizer Vulkan::Vulkan)

# Text. msdfgen's own package file would also ask for the libraries of its importers, which are not used.
pkg_check_modules(shapers REQUIRED harfbuzz>=7 fribidi)
find_library(MSDFGEN_LIBRARY msdfgen-core REQUIRED)
find_path(MSDFGEN_INCLUDE_DIR msdfgen/msdfgen.h REQUIRED)
target_include_directories(highground SYSTEM PRIVATE ${MSDFGEN_INCLUDE_DIR})
target_link_libraries(highground PRIVATE ${shapers_LINK_LIBRARIES} ${MSDFGEN_LIBRARY})
