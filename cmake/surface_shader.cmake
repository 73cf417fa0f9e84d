# Compiles a game's surface function into every shader that lights meshes, for Scene::set_surface_shader.
#
# From CMake:    highground_surface_shader(TARGET game SOURCE glow.glsl OUTPUT glow.surface)
# From a shell:  cmake -DINPUT=glow.glsl -DOUTPUT=glow.surface -P surface_shader.cmake
#
# Without INPUT, the script writes the source of `hg::shader_fingerprint` instead.

# Installed, this file lies beside the shaders' sources.
if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/shaders)
    set(highground_shaders ${CMAKE_CURRENT_LIST_DIR}/shaders)
else()
    set(highground_shaders ${CMAKE_CURRENT_LIST_DIR}/../src)
endif()

if(NOT CMAKE_SCRIPT_MODE_FILE)
    set_property(GLOBAL PROPERTY highground_shaders ${highground_shaders})
    function(highground_surface_shader)
        cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;SOURCE;OUTPUT" "")
        find_program(GLSLC glslc REQUIRED)
        cmake_path(ABSOLUTE_PATH arg_SOURCE)
        cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        get_property(shaders GLOBAL PROPERTY highground_shaders)
        file(GLOB_RECURSE sources ${shaders}/*.glsl ${shaders}/*.layout.h ${shaders}/*.comp ${shaders}/*.frag)
        add_custom_command(OUTPUT ${arg_OUTPUT} DEPENDS ${arg_SOURCE} ${sources} VERBATIM
            COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DINPUT=${arg_SOURCE} -DOUTPUT=${arg_OUTPUT}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Compiling the surface shader ${arg_SOURCE}")
        target_sources(${arg_TARGET} PRIVATE ${arg_OUTPUT})
    endfunction()
    return()
endif()

cmake_minimum_required(VERSION 3.25)
cmake_path(NORMAL_PATH highground_shaders OUTPUT_VARIABLE shaders)
file(GLOB_RECURSE sources ${shaders}/*.glsl ${shaders}/*.layout.h ${shaders}/*.comp ${shaders}/*.frag)
set(fingerprint "")
foreach(source IN LISTS sources)
    file(SHA1 ${source} hash)
    string(SHA1 fingerprint ${fingerprint}${hash})
endforeach()

if(NOT INPUT)
    file(WRITE ${OUTPUT} "#include <string_view>\n"
        "namespace hg {\nstd::string_view shader_fingerprint() { return \"${fingerprint}\"; }\n}\n")
    return()
endif()

find_program(GLSLC glslc REQUIRED)
cmake_path(ABSOLUTE_PATH INPUT)
cmake_path(ABSOLUTE_PATH OUTPUT)
set(parts ${OUTPUT}.parts)
file(READ ${INPUT} text)
file(WRITE ${parts}/own_surface_source.glsl "#line 1 \"${INPUT}\"\n${text}\n")
cmake_path(GET INPUT PARENT_PATH input_folder)
set(header "highground-surface-shader ${fingerprint}\n")
set(modules)
foreach(source shade_listed.comp forward_color.frag forward_normals.frag blended_color.frag)
    string(REGEX REPLACE "\\.comp$" "" name ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    execute_process(COMMAND ${GLSLC} --target-env=vulkan1.3 -DHAS_OWN_SURFACE -I ${shaders} -I ${parts}
        -I ${input_folder} ${shaders}/render/geometry/${source} -o ${parts}/${name}
        COMMAND_ERROR_IS_FATAL ANY)
    file(SIZE ${parts}/${name} size)
    string(APPEND header "${name} ${size} ")
    list(APPEND modules ${parts}/${name})
endforeach()
file(CONFIGURE OUTPUT ${parts}/header CONTENT "${header}\n\n" NEWLINE_STYLE LF)
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${parts}/header ${modules} OUTPUT_FILE ${OUTPUT}
    COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${parts})
