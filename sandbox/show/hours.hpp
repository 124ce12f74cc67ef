// The light through the day, from a level's entities of the type "hour".
#pragma once

#include <relief/render/light.hpp>

#include "../rules/course.hpp"

namespace relief::sandbox {

class Hours {
 public:
  // What an hour leaves out is as in `level`.
  Hours(std::span<const sim::Spawn> spawns, const render::Environment& level);

  [[nodiscard]] bool empty() const { return hours_.empty(); }
  void light(render::Environment& environment, double seconds) const;

 private:
  struct Hour {
    float seconds;
    render::Sun sun;
    Color ambient;
    render::Fog fog;
    render::Sky sky;
  };

  std::vector<Hour> hours_;
};

[[nodiscard]] Color colorOf(const sim::Spawn& spawn, const char* name, Color fallback);

}  // namespace relief::sandbox
