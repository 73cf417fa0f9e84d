# The C API, on the public C++ API alone.

highground_library(highground_c c)
highground_sources(highground_c src/api/c)
target_include_directories(highground_c PRIVATE src)
target_link_libraries(highground_c PUBLIC highground PRIVATE Vulkan::Vulkan)
if(HIGHGROUND_IMPORTERS)
    target_link_libraries(highground_c PUBLIC highground_importers)
    highground_finish_library(highground_c highground_importers)
else()
    set_source_files_properties(src/api/c/import.cpp PROPERTIES HEADER_FILE_ONLY ON)
    highground_finish_library(highground_c highground)
endif()
