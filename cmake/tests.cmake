# One test program for each folder of tests/, so that work on one layer builds and links little else.

find_package(GTest REQUIRED)

set(HIGHGROUND_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real files; tests that need them skip without")

add_library(test_support OBJECT)
highground_sources(test_support tests/support)
target_include_directories(test_support PUBLIC src tests ${PROJECT_BINARY_DIR}/shaders)
target_link_libraries(test_support PUBLIC highground_importers GTest::gtest GTest::gmock Vulkan::Vulkan
    nlohmann_json::nlohmann_json)
target_precompile_headers(test_support PRIVATE <gtest/gtest.h> <gmock/gmock.h>)
set_source_files_properties(tests/support/files.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";SAMPLES_FOLDER=\"${HIGHGROUND_SAMPLES}\";\
VULKAN_DATA_FOLDER=\"${vulkan_data}\"")

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*)
list(REMOVE_ITEM folders support)
if(NOT TARGET highground_cli)
    list(REMOVE_ITEM folders apps)
endif()
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support highground_settings)
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endforeach()

file(GLOB_RECURSE layouts CONFIGURE_DEPENDS src/*.layout.h)
set(facts ${PROJECT_BINARY_DIR}/shaders/layout_facts.h)
add_custom_command(OUTPUT ${facts} DEPENDS ${layouts} cmake/list_layouts.cmake COMMENT "Listing shared structs"
    COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DSOURCE=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${facts}
        -P ${PROJECT_SOURCE_DIR}/cmake/list_layouts.cmake)
target_sources(frame_tests PRIVATE ${facts})

# FreeType is the reference for glyphs.
find_package(Freetype REQUIRED)
target_link_libraries(ui_tests PRIVATE Freetype::Freetype)
set_source_files_properties(tests/ui/text_test.cpp PROPERTIES COMPILE_DEFINITIONS FONT_FILE="${HIGHGROUND_FONT}")

if(TARGET apps_tests)
    # Unlike add_dependencies, this lets the tests be compiled and linted before the program is built.
    set_target_properties(apps_tests PROPERTIES LINK_DEPENDS $<TARGET_FILE:highground_cli>)
    target_sources(apps_tests PRIVATE src/apps/cli/zoom_path.cpp)
endif()
