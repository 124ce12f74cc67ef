# relief_find_library(NAME HEADER) defines the target Relief_imported::NAME, and sets NAME_FOUND. It is for libraries
# that have no working CMake package on Debian 12. The build and ReliefConfig.cmake both use it.
macro(relief_find_library name header)
  find_path(RELIEF_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} ${ARGN})
  find_library(RELIEF_${name}_LIBRARY NAMES ${name} lib${name} ${name}_static ${ARGN})
  if(RELIEF_${name}_INCLUDE_DIR AND RELIEF_${name}_LIBRARY)
    set(${name}_FOUND TRUE)
    if(NOT TARGET Relief_imported::${name})
      add_library(Relief_imported::${name} UNKNOWN IMPORTED GLOBAL)
      set_target_properties(Relief_imported::${name} PROPERTIES IMPORTED_LOCATION ${RELIEF_${name}_LIBRARY}
                            INTERFACE_INCLUDE_DIRECTORIES ${RELIEF_${name}_INCLUDE_DIR})
      # Debian's ImGui is a static library that leaves its font code to libstb.
      if("${name}" STREQUAL "imgui")
        find_library(RELIEF_stb_LIBRARY stb)
        target_link_libraries(Relief_imported::imgui INTERFACE glfw ${CMAKE_DL_LIBS}
                              $<$<BOOL:${RELIEF_stb_LIBRARY}>:${RELIEF_stb_LIBRARY}>)
      endif()
    endif()
  endif()
endmacro()

# Adds an optional library to RELIEF_CODECS if it was found.
macro(relief_add_codec name)
  if(${name}_FOUND)
    list(APPEND RELIEF_CODECS ${name})
  else()
    message(STATUS "Relief is built without ${name}, which is not installed")
  endif()
endmacro()
