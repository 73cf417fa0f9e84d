# File readers and generated art.

include(cmake/importer_dependencies.cmake)

highground_library(highground_importers importers)
highground_sources(highground_importers src/formats src/procgen src/api/import)
find_path(UTFCPP_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
target_include_directories(highground_importers PRIVATE src)
target_include_directories(highground_importers SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_link_libraries(highground_importers PUBLIC highground PRIVATE
    PNG::PNG JPEG::JPEG TIFF::TIFF OpenEXR::OpenEXR LibArchive::LibArchive highground::lua_dependency
    nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco assimp::assimp tomlplusplus::tomlplusplus)

# The built-in font
find_file(HIGHGROUND_FONT DejaVuSans.ttf REQUIRED
    PATHS ${vulkan_library_folder}/../fonts /usr/share/fonts/truetype/dejavu DOC "The font that default_font gives")
highground_embed(highground_importers default_font_file ${HIGHGROUND_FONT})

highground_finish_library(highground_importers highground)
