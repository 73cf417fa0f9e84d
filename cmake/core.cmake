# The renderer: no window system, editor or importer.

# Programs find the software device and the validation layers beside the Vulkan loader that they were built with.
cmake_path(GET Vulkan_LIBRARY PARENT_PATH vulkan_library_folder)
set(vulkan_data ${vulkan_library_folder}/../share/vulkan)

highground_library(highground highground)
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
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${fingerprint} -P ${PROJECT_SOURCE_DIR}/cmake/surface_shader.cmake
    COMMENT "Hashing the shaders")
target_sources(highground PRIVATE ${fingerprint})
set_source_files_properties(${fingerprint} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

find_path(MSDFGEN_INCLUDE_DIR msdfgen/msdfgen.h REQUIRED)
set(public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(highground PUBLIC ${public_headers} PRIVATE src)
target_compile_features(highground INTERFACE cxx_std_20)
target_include_directories(highground SYSTEM PRIVATE ${MSDFGEN_INCLUDE_DIR})
target_link_libraries(highground PRIVATE meshoptimizer::meshoptimizer Vulkan::Vulkan highground::text_dependencies)
if(HIGHGROUND_TRACY)
    target_compile_definitions(highground PRIVATE HIGHGROUND_TRACY TRACY_ENABLE)
    target_link_libraries(highground PRIVATE Tracy::TracyClient)
endif()
highground_finish_library(highground)
if(HIGHGROUND_SHARED)
    target_include_directories(highground_shared INTERFACE ${public_headers})
    target_compile_features(highground_shared INTERFACE cxx_std_20)
endif()
