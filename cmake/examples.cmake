# One program for each folder of examples/ that has C or C++ in it. They use the public API alone.

enable_language(C)
set(CMAKE_C_STANDARD 11)
find_package(glfw3 3.4 REQUIRED)
add_custom_target(examples)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples examples/*)
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS examples/${folder}/*.c examples/${folder}/*.cpp)
    if(sources)
        add_executable(example_${folder} ${sources})
        target_compile_definitions(example_${folder} PRIVATE GLFW_INCLUDE_NONE)
        target_link_libraries(example_${folder} PRIVATE highground_importers highground_settings glfw Vulkan::Vulkan)
        add_dependencies(examples example_${folder})
    endif()
endforeach()

target_link_libraries(example_c PRIVATE highground_c m)

set(example_surface ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/crystal.surface)
highground_surface_shader(TARGET example_surface_shader SOURCE examples/surface_shader/crystal.glsl
    OUTPUT ${example_surface})

foreach(shader beacon.vert beacon.frag)
    set(source ${PROJECT_SOURCE_DIR}/examples/host_device/${shader})
    add_custom_command(OUTPUT examples/${shader}.inc DEPENDS ${source}
        COMMAND ${GLSLC} --target-env=vulkan1.3 -Werror -mfmt=num ${source} -o examples/${shader}.inc)
    target_sources(example_host_device PRIVATE ${PROJECT_BINARY_DIR}/examples/${shader}.inc)
endforeach()
target_include_directories(example_host_device PRIVATE ${PROJECT_BINARY_DIR}/examples)
