# Writes the files of FOLDER into the C++ header HEADER.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
if(NO_COMPUTE)
  list(FILTER names EXCLUDE REGEX "\\.comp$")
endif()
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")  # Comments are a third of the text. Lines keep their numbers.
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(REGEX REPLACE " ?([,=*/?:<>{]|&&|\\|\\|) " "\\1" text "${text}")
  string(APPEND rows "    {\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${HEADER} "#pragma once
#include <string_view>
namespace relief::render {
struct ShaderSource { std::string_view name, text; };
inline constexpr ShaderSource kShaderSources[] = {
${rows}};
}
")
