# One test for each file in fixtures/ (run_fixture.py describes the format), and one for this repository.
set(lint "${PROJECT_SOURCE_DIR}/tools/lint-includes")

function(relief_add_lint_test name)
  add_test(NAME lint.${name} COMMAND "${Python3_EXECUTABLE}" ${ARGN})
  set_tests_properties(lint.${name} PROPERTIES LABELS lint TIMEOUT 60)
endfunction()

file(GLOB fixtures CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/*.txt")
foreach(fixture IN LISTS fixtures)
  get_filename_component(name "${fixture}" NAME_WE)
  relief_add_lint_test(${name} "${CMAKE_CURRENT_SOURCE_DIR}/run_fixture.py" "${lint}" "${fixture}")
endforeach()

relief_add_lint_test(repository "${lint}")
