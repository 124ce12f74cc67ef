// The ordered items become the two lists of quads.
#pragma once

#include "plan/coverage.hpp"
#include "plan/gather.hpp"

namespace relief::render {

void listQuads(const Gathered& gathered, FramePlan& plan);

// The same picture from fewer pixels: each card and flat is cut down to what those in front of it leave.
void listCroppedQuads(const Gathered& gathered, Coverage& coverage, FramePlan& plan);

}  // namespace relief::render
