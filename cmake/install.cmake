# Headers, libraries, the program, a CMake package and pkg-config files. The installed folder may be moved.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/highground)
set(data_folder ${CMAKE_INSTALL_DATADIR}/highground)

install(DIRECTORY include/highground TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${data_folder})
install(DIRECTORY licenses DESTINATION ${data_folder})
install(FILES cmake/surface_shader.cmake DESTINATION ${data_folder})
install(DIRECTORY src/gpu src/render src/world DESTINATION ${data_folder}/shaders
    FILES_MATCHING REGEX "(\\.(glsl|comp|frag|layout\\.h)|/shared\\.h)$")
if(TARGET highground_cli)
    install(TARGETS highground_cli)
endif()

# pkg_config(TARGET REQUIRES PRIVATE_LIBRARY...) describes a library; the private ones serve `pkg-config --static`.
function(pkg_config library requires)
    string(REPLACE "_" "-" name ${library})
    list(TRANSFORM ARGN PREPEND -l OUTPUT_VARIABLE private)
    list(JOIN private " " private)
    file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    configure_file(cmake/highground.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

pkg_config(highground "" fmt tbb meshoptimizer vulkan harfbuzz fribidi msdfgen-core)
if(HIGHGROUND_IMPORTERS)
    pkg_config(highground_importers highground png jpeg tiff OpenEXR OpenEXRCore Iex archive lua draco assimp tomlplusplus)
    pkg_config(highground_c highground-importers stdc++ m)
else()
    pkg_config(highground_c highground stdc++ m)
endif()

# Each library has a file of its own, so that a game needs only the dependencies of those that it asks for.
foreach(library highground highground_importers highground_c highground_shared highground_importers_shared
        highground_c_shared)
    if(TARGET ${library})
        install(TARGETS ${library} EXPORT ${library})
        install(EXPORT ${library} FILE ${library}_targets.cmake NAMESPACE highground:: DESTINATION ${package_folder})
    endif()
endforeach()

configure_package_config_file(cmake/package.cmake.in highground-config.cmake INSTALL_DESTINATION ${package_folder}
    PATH_VARS data_folder)
write_basic_package_version_file(highground-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/highground-config.cmake ${PROJECT_BINARY_DIR}/highground-config-version.cmake
    cmake/core_dependencies.cmake cmake/importer_dependencies.cmake DESTINATION ${package_folder})
