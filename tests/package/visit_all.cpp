// Visits each alternative that Thing and Look had in the first release, and has no case for any other.
#include <iostream>
#include <relief/render/looks.hpp>
#include <relief/render/pick.hpp>

using namespace relief::render;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

int main() {
  const Overloaded ofThing{[](Tag) { return 0; },       [](SpriteId) { return 1; },
                           [](BrushId) { return 2; },   [](InstanceId) { return 3; },
                           [](FigureId) { return 4; },  [](TileLayerId) { return 5; },
                           [](EmitterId) { return 6; }, [](CloudId) { return 7; }};
  const Overloaded ofLook{[](const Sprite&) { return 0; },       [](const Brush&) { return 1; },
                          [](const MeshInstance&) { return 2; }, [](const Light&) { return 3; },
                          [](const Emitter&) { return 4; },      [](const SplatCloud&) { return 5; },
                          [](const Figure&) { return 6; }};
  std::cout << std::visit(ofThing, Thing(CloudId{})) << std::visit(ofLook, Look(Figure{})) << '\n';
}
