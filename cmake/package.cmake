# The files that find_package(Relief) reads.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/ReliefConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ReliefConfig.cmake cmake/libraries.cmake ${PROJECT_BINARY_DIR}/ReliefConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Relief)
install(FILES LICENSE TYPE DOC)
