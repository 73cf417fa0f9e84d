# Compiles GLSL at build time and embeds it. FOLDER/NAME.comp becomes `hg::shaders::NAME`, declared in the generated
# "FOLDER/shaders.h"; .vert and .frag files become NAME_vert and NAME_frag. "plain_kernels.h" lists the compute
# shaders that have no variants: all but those of render/geometry.

find_program(GLSLC glslc REQUIRED)

function(highground_shaders target root)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.comp ${root}/*.vert ${root}/*.frag)
    set(generated ${PROJECT_BINARY_DIR}/shaders)
    set(folders)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET source FILENAME name)
        string(REGEX REPLACE "\\.comp$" "" name ${name})
        string(MAKE_C_IDENTIFIER ${name} name)
        list(APPEND folders ${folder})
        string(APPEND declarations_${folder} "extern const gpu::Shader ${name};\n")
        if(source MATCHES "\\.comp$" AND NOT folder STREQUAL "render/geometry")
            string(APPEND plain_kernels "&${name},")
        endif()

        # Drivers optimise for themselves; unoptimised SPIR-V keeps the names that the layout test reads.
        set(words ${generated}/${source}.inc)
        add_custom_command(OUTPUT ${words} DEPENDS ${root}/${source} DEPFILE ${words}.d COMMENT "Compiling ${source}"
            COMMAND ${GLSLC} --target-env=vulkan1.3 -Werror -I ${PROJECT_SOURCE_DIR}/src -mfmt=num
                -MD -MF ${words}.d ${root}/${source} -o ${words})
        file(CONFIGURE OUTPUT ${generated}/${source}.cpp CONTENT [[
#include "@folder@/shaders.h"
namespace hg::shaders {
const uint32_t @name@_code[] = {
#include "@source@.inc"
};
const gpu::Shader @name@{"@name@", @name@_code};
}
]] @ONLY)
        target_sources(${target} PRIVATE ${generated}/${source}.cpp ${words})
        set_source_files_properties(${generated}/${source}.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endforeach()

    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        file(CONFIGURE OUTPUT ${generated}/${folder}/shaders.h CONTENT
            "#pragma once\n#include \"gpu/shader.h\"\nnamespace hg::shaders {\n${declarations_${folder}}}\n" @ONLY)
        string(APPEND includes "#include \"${folder}/shaders.h\"\n")
    endforeach()
    file(CONFIGURE OUTPUT ${generated}/plain_kernels.h CONTENT
        "${includes}namespace hg::shaders {\nconst gpu::Shader* const plain_kernels[]{${plain_kernels}};\n}\n" @ONLY)
    target_include_directories(${target} PRIVATE ${generated})
endfunction()
