# What every target of the project shares: warnings, include paths and one precompiled header.

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)

add_library(highground_settings INTERFACE)
target_include_directories(highground_settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(highground_settings INTERFACE GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_CTOR_INIT)
target_link_libraries(highground_settings INTERFACE fmt::fmt glm::glm-header-only TBB::tbb)
if(NOT MSVC)
    # Descriptors are filled with designated initialisers that leave out whatever keeps its default.
    target_compile_options(highground_settings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno)
endif()

# The static and the shared form of a library are linked from the same objects, which show only what has HG_API.
function(highground_library target)
    add_library(${target} STATIC)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Compiles every .cpp file under the given folders into the target.
function(highground_sources target)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE patterns)
    list(TRANSFORM patterns APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:highground_settings>)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <span> <string> <unordered_map>
        <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
endfunction()
