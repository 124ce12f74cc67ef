// A level mirror in a view, such as water.
#pragma once

#include <relief/core/pixels.hpp>

#include "view/view_constants.hpp"

namespace relief::render {

struct Mirror {
  PixelRect rect;      // This part of the picture, from its bottom left, shows it.
  ViewConstants view;  // It draws what that part mirrors.
};

}  // namespace relief::render
