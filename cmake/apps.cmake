# The command line and the viewer. Both use the public API alone.

find_package(CLI11 REQUIRED)
find_package(glfw3 3.4 REQUIRED)
find_package(reproc++ REQUIRED)

# Its package file would also link the libraries of backends that are not used.
find_library(IMGUI_LIBRARY imgui REQUIRED)

add_library(highground_viewer STATIC)
highground_sources(highground_viewer src/apps/common src/apps/viewer src/apps/editor)
target_include_directories(highground_viewer PUBLIC src)
target_compile_definitions(highground_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(highground_viewer PUBLIC highground_importers PRIVATE glfw ${IMGUI_LIBRARY} Vulkan::Vulkan)

add_executable(highground_cli)
set_target_properties(highground_cli PROPERTIES OUTPUT_NAME highground)
highground_sources(highground_cli src/apps/cli)
highground_embed(highground_cli breakdown_css ${PROJECT_SOURCE_DIR}/src/apps/cli/breakdown/page.css)
highground_embed(highground_cli breakdown_js ${PROJECT_SOURCE_DIR}/src/apps/cli/breakdown/page.mjs)
target_link_libraries(highground_cli PRIVATE highground_viewer CLI11::CLI11 nlohmann_json::nlohmann_json reproc++)
target_compile_definitions(highground_cli PRIVATE HIGHGROUND_VULKAN_DATA="${vulkan_data}")
