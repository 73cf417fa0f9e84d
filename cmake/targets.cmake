# What every target of the project shares: warnings, include paths and one precompiled header.

include(GNUInstallDirs)
include(cmake/core_dependencies.cmake)
find_package(glm REQUIRED)

add_library(highground_settings INTERFACE)
target_include_directories(highground_settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(highground_settings INTERFACE GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_CTOR_INIT)
target_link_libraries(highground_settings INTERFACE fmt::fmt glm::glm-header-only TBB::tbb)
if(MSVC)
    target_compile_options(highground_settings INTERFACE /utf-8 /Zc:preprocessor /bigobj)
else()
    # Descriptors are filled with designated initialisers that leave out whatever keeps its default.
    target_compile_options(highground_settings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno)
endif()

# Installed programs and libraries find one another by relative paths, and all else where the build found it.
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_INSTALL_RPATH)
    set(origin $ORIGIN)
    if(APPLE)
        set(origin @loader_path)
    endif()
    set(CMAKE_INSTALL_RPATH ${origin} ${origin}/../${CMAKE_INSTALL_LIBDIR})
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# The static and the shared form of a library are linked from the same objects, which show only what has HG_API.
# Users call either highground::NAME.
function(highground_library target name)
    add_library(${target} STATIC)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_link_libraries(${target} PRIVATE $<INSTALL_INTERFACE:fmt::fmt> $<INSTALL_INTERFACE:TBB::tbb>)
    if(WIN32 AND HIGHGROUND_SHARED)
        target_compile_definitions(${target} PRIVATE HG_BUILDS_DLL)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}_static)
    endif()
endfunction()

# Adds TARGET_shared and the alias. A second argument is the library that it rests on: the shared form of that gives
# the public symbols, and the static form a private copy of any others.
function(highground_finish_library target)
    get_target_property(name ${target} EXPORT_NAME)
    if(HIGHGROUND_SHARED)
        set(shared ${target}_shared)
        add_library(${shared} SHARED $<TARGET_OBJECTS:${target}>)
        set_target_properties(${shared} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${target} LINKER_LANGUAGE CXX
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        list(TRANSFORM ARGN APPEND _shared OUTPUT_VARIABLE base)
        target_link_libraries(${shared} PUBLIC ${base} PRIVATE ${target})
        if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
            target_link_options(${shared} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
                LINKER:--exclude-libs,ALL LINKER:--as-needed LINKER:--no-undefined)
            # The library is complete, so a game's linker need not find what it links in turn.
            target_link_options(${shared} INTERFACE LINKER:--allow-shlib-undefined)
        endif()
    endif()
    if(BUILD_SHARED_LIBS)
        add_library(highground::${name} ALIAS ${shared})
    else()
        add_library(highground::${name} ALIAS ${target})
    endif()
endfunction()

# Gives the target `std::string_view hg::NAME()`, which returns the file. It is one string literal, which compiles far
# faster than a list of numbers.
function(highground_embed target name file)
    set(source ${PROJECT_BINARY_DIR}/${name}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} COMMENT "Embedding ${name}"
        COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${source} -DNAME=${name} -P ${script})
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)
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
