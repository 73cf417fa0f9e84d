# File readers and generated art.

include(cmake/importer_dependencies.cmake)

highground_library(highground_importers importers)
highground_sources(highground_importers src/formats src/procgen src/api/import)
target_include_directories(highground_importers PRIVATE src)
target_link_libraries(highground_importers PUBLIC highground PRIVATE
    PNG::PNG JPEG::JPEG TIFF::TIFF OpenEXR::OpenEXR LibArchive::LibArchive highground::lua_dependency
    nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco assimp::assimp tomlplusplus::tomlplusplus)

# The built-in font, as one string literal, which compiles far faster than a list of numbers.
find_file(HIGHGROUND_FONT DejaVuSans.ttf REQUIRED
    PATHS ${vulkan_library_folder}/../fonts /usr/share/fonts/truetype/dejavu DOC "The font that default_font gives")
set(font_source ${PROJECT_BINARY_DIR}/default_font.cpp)
add_custom_command(OUTPUT ${font_source} DEPENDS ${HIGHGROUND_FONT} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DINPUT=${HIGHGROUND_FONT} -DOUTPUT=${font_source} -DNAME=default_font_file
        -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the default font")
target_sources(highground_importers PRIVATE ${font_source})
set_source_files_properties(${font_source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)

highground_finish_library(highground_importers highground)
