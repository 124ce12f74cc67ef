# Leaves out what the sandbox's page does, so that a project shares that build of Relief.
file(STRINGS ${RELIEF_CHECKOUT}/tools/packager/sandbox/CMakeLists.txt line REGEX "foreach\\(part ")
string(REGEX MATCHALL "[A-Z][A-Z0-9_]+" parts "${line}")
foreach(part IN LISTS parts)
  set(RELIEF_WITH_${part} OFF)
endforeach()
set(RELIEF_WITH_SHAPING OFF)
