file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(example_skirmish ${sources})
target_compile_definitions(example_skirmish PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(example_skirmish PRIVATE highground::importers highground_settings glfw Vulkan::Vulkan)
