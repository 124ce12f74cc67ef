// Cuts a ribbon into triangles.
#pragma once

#include <relief/render/bending.hpp>
#include <span>
#include <vector>

#include "assets/atlas_piece.hpp"
#include "drawables/art_meshes/art_records.hpp"

namespace relief::render {

// What a ribbon turns to: a point such as a lamp, or with w at 0 a direction.
using FacedPlace = glm::dvec4;

class RibbonCutter {
 public:
  // Adds two triangles for each segment, with places that count from the first point. No segment is longer
  // than `longest`, within reason, and none crosses from one copy of the image to the next.
  void cut(std::span<const RibbonPoint> points, const Ribbon& ribbon, const AtlasPiece& piece,
           FacedPlace faced, float longest, std::vector<ArtTriangle>& triangles);

 private:
  struct Joint {
    glm::vec3 place;
    glm::vec3 side;  // This leads to its left edge.
    glm::vec4 color;
    float distance;  // It lies so far along the ribbon.
  };

  void findJoints(std::span<const RibbonPoint> points, FacedPlace faced);

  std::vector<Joint> joints_;
};

}  // namespace relief::render
