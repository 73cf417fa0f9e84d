# Times single features against their targets, on the public API alone. `./run build highground_features` builds it.

add_executable(highground_features EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/tests/ui/sample_hud.cpp ${PROJECT_SOURCE_DIR}/src/apps/cli/zoom_path.cpp)
highground_sources(highground_features bench/features)
target_include_directories(highground_features PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(highground_features PRIVATE highground::c)
