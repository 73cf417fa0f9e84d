# File readers and generated art.

add_library(highground_importers)
add_library(highground::importers ALIAS highground_importers)
highground_sources(highground_importers src/formats src/procgen src/api/import)
target_include_directories(highground_importers PRIVATE src)
target_link_libraries(highground_importers PUBLIC highground)

# Pictures
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(OpenEXR REQUIRED)
target_link_libraries(highground_importers PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF OpenEXR::OpenEXR)

# Maps
find_package(LibArchive REQUIRED)
find_package(Lua 5.4 REQUIRED)
target_link_libraries(highground_importers PRIVATE LibArchive::LibArchive ${LUA_LIBRARIES})

# Models
find_package(nlohmann_json REQUIRED)
find_package(draco REQUIRED)
find_package(assimp REQUIRED)
target_link_libraries(highground_importers PRIVATE
    nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco assimp::assimp)
