# Tells tools/package which RELIEF_WITH_ options the game has turned off. If the Relief that it has built differs in
# those, the configuration ends here, and the tool builds another and configures again.
get_cmake_property(_relief_options VARIABLES)
list(FILTER _relief_options INCLUDE REGEX "^RELIEF_WITH_")
list(REMOVE_DUPLICATES _relief_options)
list(SORT _relief_options)
set(_relief_off "")
foreach(_relief_option IN LISTS _relief_options)
  if(NOT ${_relief_option})
    list(APPEND _relief_off ${_relief_option})
  endif()
endforeach()
list(JOIN _relief_off " " _relief_off)
string(REPLACE RELIEF_WITH_ "" _relief_off "${_relief_off}")

get_property(_relief_is_chosen GLOBAL PROPERTY RELIEF_IS_CHOSEN)
if(NOT _relief_is_chosen)  # The first request decides.
  set_property(GLOBAL PROPERTY RELIEF_IS_CHOSEN TRUE)
  file(WRITE ${CMAKE_BINARY_DIR}/relief-left-out.txt "${_relief_off}")
  if(NOT RELIEF_BUILT OR NOT "${_relief_off}" STREQUAL "${RELIEF_BUILT_WITHOUT}")
    message(FATAL_ERROR "tools/package has yet to build Relief with these options")
  endif()
endif()
include(${RELIEF_BUILT}/lib/cmake/Relief/ReliefConfig.cmake)
