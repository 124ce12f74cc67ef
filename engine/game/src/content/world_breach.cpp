// Cuts holes out of a world's brushes, in a time that does not grow with the holes that it has already.
#include <algorithm>
#include <map>
#include <relief/game/world.hpp>
#include <relief/sim/detail/breacher.hpp>

namespace relief::game {

namespace {

// The pieces of each brush that was cut, by its place in World::brushes.
using Cuts = std::map<std::size_t, std::vector<WorldBrush>>;

void replaceInOrder(std::vector<WorldBrush>& brushes, Cuts& cuts) {
  std::vector<WorldBrush> left;
  left.reserve(brushes.size() + cuts.size());
  for (std::size_t place = 0; place < brushes.size(); ++place) {
    const auto cut = cuts.find(place);
    std::ranges::move(cut != cuts.end() ? std::span(cut->second) : std::span(&brushes[place], 1),
                      std::back_inserter(left));
  }
  brushes = std::move(left);
}

}  // namespace

struct WorldBreaches {
  sim::Breacher breacher;
  std::size_t count = 0;
  std::map<std::size_t, sim::Breacher::Family> families;  // by WorldBrush::index
  // Where in World::brushes each is, by the index of its id. A game may change that list, so these are
  // checked.
  std::vector<std::size_t> places;

  void notePlace(const std::vector<WorldBrush>& brushes, std::size_t place) {
    const std::uint32_t slot = brushes[place].id.index;
    if (slot >= places.size()) places.resize(slot + 1);
    places[slot] = place;
  }

  // The last of the list fills each gap, so this works from the end.
  void replaceQuickly(std::vector<WorldBrush>& brushes, Cuts& cuts) {
    for (; !cuts.empty(); cuts.erase(std::prev(cuts.end()))) {
      auto& [place, pieces] = *cuts.rbegin();
      for (WorldBrush& piece : pieces) {
        brushes.push_back(std::move(piece));
        notePlace(brushes, brushes.size() - 1);
      }
      std::swap(brushes[place], brushes.back());
      notePlace(brushes, place);
      brushes.pop_back();
    }
  }

  // Returns them rising, without those that are not in the list.
  std::vector<std::size_t> placesOf(const std::vector<render::BrushId>& ids,
                                    const std::vector<WorldBrush>& brushes) {
    const auto isKnown = [&](render::BrushId id) {
      return id.index < places.size() && places[id.index] < brushes.size() &&
             brushes[places[id.index]].id == id;
    };
    if (!std::ranges::all_of(ids, isKnown)) {
      for (std::size_t place = 0; place < brushes.size(); ++place) notePlace(brushes, place);
    }
    std::vector<std::size_t> found;
    for (const render::BrushId id : ids) {
      if (isKnown(id)) found.push_back(places[id.index]);
    }
    std::ranges::sort(found);
    return found;
  }
};

std::size_t World::breach(const sim::Block& hole) {
  if (!breaches) breaches = std::make_shared<WorldBreaches>();
  breaches->breacher.begin(hole);
  Cuts cuts;
  for (const std::size_t place : breaches->placesOf(scene.findBrushes(hole.min, hole.max), brushes)) {
    const WorldBrush& whole = brushes[place];
    const auto blocks = whole.breachable ? breaches->breacher.cut({whole.brush.min, whole.brush.max},
                                                                  breaches->families[whole.index])
                                         : std::nullopt;
    if (!blocks) continue;
    std::vector<WorldBrush>& pieces = cuts[place];
    for (const sim::Block& block : *blocks) {
      const render::Brush piece{block.min, block.max, whole.brush.finish};
      const render::BrushId kin = pieces.empty() ? whole.id : pieces.front().id;
      pieces.push_back({whole.name, scene.addPieceOf(kin, piece), piece, true, whole.index});
      // The whole goes early, or it would bury the faces of each piece, which must then be uncovered again.
      if (pieces.size() == 1) scene.removeBrush(whole.id);
    }
    if (pieces.empty()) scene.removeBrush(whole.id);
  }
  const std::size_t count = cuts.size();
  if (count == 0) return 0;
  if (++breaches->count <= sim::Breacher::kPlainHoles) {
    replaceInOrder(brushes, cuts);
  } else {
    breaches->replaceQuickly(brushes, cuts);
  }
  return count;
}

}  // namespace relief::game
