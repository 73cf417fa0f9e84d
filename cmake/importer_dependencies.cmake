# What the importers link. The installed package reads this too, for the static library.

# Pictures
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(OpenEXR REQUIRED)

# Maps
find_package(LibArchive REQUIRED)
find_package(Lua 5.4 REQUIRED)
if(NOT TARGET highground::lua_dependency)
    add_library(highground::lua_dependency INTERFACE IMPORTED)
    target_link_libraries(highground::lua_dependency INTERFACE ${LUA_LIBRARIES})
    target_include_directories(highground::lua_dependency INTERFACE ${LUA_INCLUDE_DIR})
endif()

# Models and effects
find_package(nlohmann_json REQUIRED)
find_package(draco REQUIRED)
find_package(assimp REQUIRED)
find_package(tomlplusplus REQUIRED)
