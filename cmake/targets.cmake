# How Relief's own targets are declared.

# The language level, warnings and sanitizers of everything that this project compiles.
function(relief_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF
                                             COMPILE_WARNING_AS_ERROR ${RELIEF_WARNINGS_AS_ERRORS})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave fields at their defaults on purpose. Without contraction, floating-point
    # results are the same on processors with and without fused multiply-add.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             -ffp-contract=off)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:preprocessor /wd4068 /wd5030)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN= _CRT_SECURE_NO_WARNINGS)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 raises it falsely inside std::string
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12.3)  # and these inside std::copy
      target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
    endif()
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)  # in a unity build
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # It blames std::stable_sort's callers for what libstdc++ 12 deprecates and uses itself.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  if(RELIEF_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()

# Most of the time to build goes on reading headers, so several sources are compiled as one.
function(relief_build_as_unity)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON)
  if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
  endif()
endfunction()

# One engine layer: the library Relief::<name>, with public headers in include/ and private ones in src/.
function(relief_add_layer name)
  set(target relief_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(Relief::${name} ALIAS ${target})
  relief_compile_options(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  relief_build_as_unity(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src ${PROJECT_BINARY_DIR}/generated/include)
  if(RELIEF_INSTALL)
    install(TARGETS ${target} EXPORT Relief_${name})
    install(EXPORT Relief_${name} NAMESPACE Relief:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Relief)
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

# Links a library that the layer can do without, and has find_package(Relief) look for it. With a HEADER it is found by
# relief_find_library, and otherwise by find_package, which gives TARGET.
function(relief_link_optional layer name)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "HEADER;TARGET" "")
  if(its_HEADER)
    relief_find_library(${name} ${its_HEADER} REQUIRED)
    set(its_TARGET Relief_imported::${name})
  else()
    find_package(${name} REQUIRED GLOBAL)
  endif()
  target_link_libraries(relief_${layer} PRIVATE ${its_TARGET})
  set_property(GLOBAL APPEND_STRING PROPERTY RELIEF_NEEDS "list(APPEND _relief_needs_${layer} ${name})\n")
endfunction()

# For targets or sources whose speed does not matter and whose templates are slow to optimise: CLI11's and Catch's.
function(relief_skip_optimising)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    foreach(item IN LISTS ARGN)
      if(TARGET ${item})
        target_compile_options(${item} PRIVATE -O0)
      else()
        set_source_files_properties(${item} PROPERTIES COMPILE_OPTIONS -O0)
      endif()
    endforeach()
  endif()
endfunction()

# For sources whose loops should take many numbers at once. No result changes.
function(relief_vectorise)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(options -fno-trapping-math -fno-math-errno $<$<NOT:$<CONFIG:Debug>>:-O3>)
    if(EMSCRIPTEN)
      list(APPEND options -msimd128 -mnontrapping-fptoint -fno-unroll-loops)
    endif()
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${options}")
  endif()
endfunction()

function(relief_add_program target)
  add_executable(${target} ${ARGN})
  relief_compile_options(${target})
endfunction()
