# The renderer: no window system, editor or importer.

find_package(meshoptimizer REQUIRED)

add_library(highground)
add_library(highground::highground ALIAS highground)
highground_sources(highground src/core src/content)
target_include_directories(highground PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(highground PRIVATE meshoptimizer::meshoptimizer)
