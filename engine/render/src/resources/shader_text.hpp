// The text of the shaders that are built into the library.
#pragma once

#include <string>
#include <string_view>

namespace relief::render {

// The file `name` of shaders/, with each #include replaced by its file the first time that it is met.
[[nodiscard]] std::string shaderText(std::string_view name);

}  // namespace relief::render
