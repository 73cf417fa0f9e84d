# The parsers alone, with libFuzzer and the sanitisers. It needs Clang; ./run fuzz sets that up.

file(GLOB content CONFIGURE_DEPENDS src/content/*.cpp)
add_executable(highground_fuzz ${content} src/content/cook/validate.cpp src/api/import/benchmark_files.cpp)
highground_sources(highground_fuzz fuzz src/core src/formats)
target_include_directories(highground_fuzz PRIVATE src)

get_target_property(libraries highground_importers LINK_LIBRARIES)
list(REMOVE_ITEM libraries highground)
target_link_libraries(highground_fuzz PRIVATE ${libraries})

set(sanitisers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(highground_fuzz PRIVATE ${sanitisers} -O1 -gline-tables-only -w -D_GLIBCXX_ASSERTIONS)
# The wrapped name is that of operator new.
target_link_options(highground_fuzz PRIVATE ${sanitisers} LINKER:--wrap=_Znwm)
