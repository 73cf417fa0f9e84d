# A script: asks glslc how shaders lay out each struct of each .layout.h file under SOURCE, and writes the answers to
# OUTPUT, beside C++'s own offsets and sizes, for tests/frame to compare.
cmake_minimum_required(VERSION 3.25)

function(run_glslc option result)
    execute_process(COMMAND ${GLSLC} --target-env=vulkan1.3 -I ${SOURCE} ${option} ${OUTPUT}.comp -o -
        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE includes RELATIVE ${SOURCE} ${SOURCE}/*.layout.h)
list(TRANSFORM includes REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN includes "" includes)
file(WRITE ${OUTPUT}.comp "#version 460\n${includes}void main() {}\n")

run_glslc(-E preprocessed)
string(REGEX MATCHALL "struct +[A-Za-z0-9]+" structs "${preprocessed}")
list(TRANSFORM structs REPLACE "struct +" "")
foreach(struct IN LISTS structs)
    file(APPEND ${OUTPUT}.comp "layout(scalar, binding = 0) buffer Of${struct} { ${struct} all_${struct}[]; };\n")
endforeach()

run_glslc(-S assembly)
set(rows "")
foreach(struct IN LISTS structs)
    string(REGEX MATCH "OpDecorate %_runtimearr_(${struct}(_[0-9]+)?) ArrayStride ([0-9]+)" found "${assembly}")
    set(id ${CMAKE_MATCH_1})
    string(APPEND rows "    {\"size of ${struct}\", sizeof(${struct}), ${CMAKE_MATCH_3}},\n")
    string(REGEX MATCHALL "OpMemberName %${id} [^\n]+" names "${assembly}")
    string(REGEX MATCHALL "OpMemberDecorate %${id} [0-9]+ Offset [0-9]+" offsets "${assembly}")
    list(TRANSFORM names REPLACE ".*\"(.+)\"" "\\1")
    list(TRANSFORM offsets REPLACE ".* " "")
    foreach(name offset IN ZIP_LISTS names offsets)
        string(APPEND rows "    {\"${struct}::${name}\", offsetof(${struct}, ${name}), ${offset}},\n")
    endforeach()
endforeach()

file(WRITE ${OUTPUT} "${includes}
namespace hg::glsl {
struct LayoutFact {
    const char* name;
    size_t in_cpp;
    size_t in_spirv;
};
const LayoutFact layout_facts[] = {
${rows}};
}
")
