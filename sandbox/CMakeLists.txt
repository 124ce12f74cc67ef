file(CONFIGURE OUTPUT generated/sandbox_paths.hpp CONTENT [[
#pragma once
namespace relief::sandbox {
inline constexpr const char* kAssetFolder = R"path(@PROJECT_SOURCE_DIR@/assets)path";
inline constexpr const char* kShaderFolder = R"path(@PROJECT_SOURCE_DIR@/shaders)path";
inline constexpr const char* kBuildFolder = R"path(@PROJECT_BINARY_DIR@)path";
}
]] @ONLY)

relief_add_program(relief-sandbox camera_controls.cpp hero.cpp hero_look.cpp live_files.cpp main.cpp play.cpp
  rules.cpp stage.cpp)
target_include_directories(relief-sandbox SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(relief-sandbox PRIVATE Relief::game CLI11::CLI11 fmt::fmt)
relief_skip_optimising(main.cpp)
