# The files that find_package(Relief) reads, and the packages that cpack makes.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/ReliefConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
get_property(needs GLOBAL PROPERTY RELIEF_NEEDS)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/ReliefCodecs.cmake
     CONTENT "list(APPEND _relief_needs_content @RELIEF_CODECS@)\n@needs@")
install(FILES cmake/ReliefConfig.cmake cmake/assets.cmake cmake/libraries.cmake cmake/windows.cmake
              ${PROJECT_BINARY_DIR}/ReliefCodecs.cmake
              ${PROJECT_BINARY_DIR}/ReliefConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Relief)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES cmake/golden.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Relief)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME relief)
  set(CPACK_PACKAGE_CONTACT "The Relief project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # The libraries are static, so a game links those that they do.
  file(READ tools/packages.txt packages)
  string(REGEX MATCH "\\[build\\][^[]*" packages "${packages}")
  string(REGEX MATCHALL "(lib|zlib)[a-z0-9-]+" packages "${packages}")
  list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
