# One test program for each folder of tests/, so that work on one layer builds and links little else.

find_package(GTest REQUIRED)

set(HIGHGROUND_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real files; tests that need them skip without")

add_library(test_support OBJECT)
highground_sources(test_support tests/support)
target_include_directories(test_support PUBLIC src tests ${PROJECT_BINARY_DIR}/shaders)
target_link_libraries(test_support PUBLIC highground GTest::gtest GTest::gmock Vulkan::Vulkan
    nlohmann_json::nlohmann_json)
target_precompile_headers(test_support PRIVATE <gtest/gtest.h> <gmock/gmock.h>)
set_source_files_properties(tests/support/files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";SAMPLES_FOLDER=\"${HIGHGROUND_SAMPLES}\";\
VULKAN_DATA_FOLDER=\"${vulkan_data}\"")

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*)
list(REMOVE_ITEM folders manual support)
if(NOT TARGET highground_cli OR NOT TARGET examples OR NOT HIGHGROUND_INSTALL OR NOT HIGHGROUND_SHARED)
    list(REMOVE_ITEM folders apps embed)
endif()
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    # Without the importers, the program that runs under the sanitisers builds in half the time.
    if(NOT folder STREQUAL "reliability")
        target_link_libraries(${folder}_tests PRIVATE highground_importers)
    endif()
    target_link_libraries(${folder}_tests PRIVATE test_support highground_settings)
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endforeach()

# With four lanes, as on ARM, lavapipe takes the plain forms of src/gpu/lanes.glsl. Its cache mixes the widths up.
add_test(NAME four_lanes COMMAND frame_tests --gtest_brief=1 --gtest_filter=Raster.LargeTrianglesGet*)
set_tests_properties(four_lanes PROPERTIES ENVIRONMENT "LP_NATIVE_VECTOR_WIDTH=128;MESA_SHADER_CACHE_DISABLE=true")

find_program(NODE node)
if(NODE)
    add_test(NAME bench_harness COMMAND ${NODE} --test ${PROJECT_SOURCE_DIR}/bench/harness/harness.test.mjs)
endif()

file(GLOB_RECURSE layouts CONFIGURE_DEPENDS src/*.layout.h)
set(facts ${PROJECT_BINARY_DIR}/shaders/layout_facts.h)
add_custom_command(OUTPUT ${facts} DEPENDS ${layouts} cmake/list_layouts.cmake COMMENT "Listing shared structs"
    COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DSOURCE=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${facts}
        -P ${PROJECT_SOURCE_DIR}/cmake/list_layouts.cmake)
target_sources(frame_tests PRIVATE ${facts})

# FreeType is the reference for glyphs.
find_package(Freetype REQUIRED)
target_link_libraries(ui_tests PRIVATE Freetype::Freetype)
set_source_files_properties(tests/ui/text_test.cpp tests/reliability/faults_test.cpp tests/reliability/play_test.cpp
    tests/reliability/walk_test.cpp PROPERTIES COMPILE_DEFINITIONS FONT_FILE="${HIGHGROUND_FONT}")

# The linker sends these calls of the library to tests/reliability/faults.cpp, which lets any one of them fail.
file(STRINGS tests/reliability/faults.cpp wrapped REGEX "^(FALLIBLE|FATAL)\\(")
list(TRANSFORM wrapped REPLACE "^[A-Z]+\\((vk[A-Za-z0-9]+).*" "LINKER:--wrap=\\1")
target_link_options(reliability_tests PRIVATE ${wrapped})

include(cmake/manual.cmake)

if(TARGET embed_tests)
    # Every function of the C API with the text of its parameters, so that none escapes the test of bad arguments.
    set(c_headers include/highground/highground.h include/highground/vulkan.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_headers})
    set(rows "")
    foreach(header IN LISTS c_headers)
        file(READ ${header} text)
        string(REGEX REPLACE "\n +" " " text "${text}")
        string(REGEX MATCHALL "hg_status hg_[^)]+" functions "${text}")
        list(TRANSFORM functions REPLACE "hg_status ([a-z_]+)\\((.*)" "C_FUNCTION(\\1, \"\\2\")\n")
        string(JOIN "" rows ${rows} ${functions})
    endforeach()
    file(CONFIGURE OUTPUT shaders/c_functions.inc CONTENT "${rows}")

    target_sources(embed_tests PRIVATE tests/apps/process.cpp tests/apps/virtual_screen.cpp)
    target_link_libraries(embed_tests PRIVATE highground_c)
    add_dependencies(embed_tests examples highground_cli highground_c_shared)
    set_source_files_properties(tests/embed/examples_test.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
        "CMAKE=\"${CMAKE_COMMAND}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\";NM=\"${CMAKE_NM}\"")
    file(CONFIGURE OUTPUT outside.cmake CONTENT [[
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@" CACHE FILEPATH "")
set(CMAKE_CXX_FLAGS "@CMAKE_CXX_FLAGS@" CACHE STRING "")
set(CMAKE_GENERATOR "@CMAKE_GENERATOR@" CACHE INTERNAL "")
set(CMAKE_MAKE_PROGRAM "@CMAKE_MAKE_PROGRAM@" CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH "@CMAKE_PREFIX_PATH@" CACHE STRING "")
]] @ONLY)
endif()

if(TARGET apps_tests)
    # Unlike add_dependencies, this lets the tests be compiled and linted before the program is built.
    set_target_properties(apps_tests PROPERTIES LINK_DEPENDS $<TARGET_FILE:highground_cli>)
    target_sources(apps_tests PRIVATE src/apps/cli/zoom_path.cpp src/apps/cli/breakdown/passes.cpp)
endif()
