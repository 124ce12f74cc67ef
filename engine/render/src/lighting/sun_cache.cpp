#include "lighting/sun_cache.hpp"

#include <glm/matrix.hpp>

namespace relief::render {
namespace {

constexpr CellRect kWholeMap{{0, 0}, {kMapCells, kMapCells}};
// Past these many rectangles, one round them all is cheaper.
constexpr int kMostDraws = 4, kMostCopies = 96;
// More movers than this are drawn into every cascade, since they are likely to fill each.
constexpr std::size_t kMostMoversChosenFor = 256;

// The steps for one cascade.
class CascadeSteps {
 public:
  CascadeSteps(const CasterSurvey& survey, CasterCollector& collector, ShadowPlan& plan, const SunFit& fit,
               int layer)
      : survey_(survey),
        collector_(collector),
        plan_(plan),
        fit_(fit),
        grid_(fit_, fit_.cascades.at(layer)),
        layer_(layer) {}

  [[nodiscard]] const CellGrid& grid() const { return grid_; }

  void add(ShadowStep::Kind kind, ShadowMaps maps, CellRect cells) {
    forEachPart(cells, [&](CellRect /*part*/, glm::dvec2 /*block*/, PixelRect texels) {
      plan_.steps.push_back({kind, maps, layer_, texels});
    });
  }

  void addRedraw(ShadowMaps maps, const CellMask& cells) {
    cells.forEachRect([&](CellRect rect) { add(ShadowStep::Kind::Clear, maps, rect); });
    addDraws(maps, cells);
  }

  // Copies one rectangle of texels round all the cells, even where the map wraps between them. That may undo
  // movers elsewhere, which are drawn after it in any case.
  void addOneCopy(const CellMask& cells) {
    glm::ivec2 low(fit_.resolution);
    glm::ivec2 high(0);
    cells.forEachRect([&](CellRect rect) {
      forEachPart(rect, [&](CellRect /*part*/, glm::dvec2 /*block*/, PixelRect texels) {
        low = glm::min(low, texels.origin);
        high = glm::max(high, texels.origin + texels.size);
      });
    });
    if (high.x > 0)
      plan_.steps.push_back({ShadowStep::Kind::CopyStill, ShadowMaps::Live, layer_, {low, high - low}});
  }

  // Drawing a caster again where it already is changes nothing, so one rectangle can hold many scattered
  // cells.
  void addDraws(ShadowMaps maps, const CellMask& cells) {
    cells.forEachRect(maps == ShadowMaps::Live ? 1 : kMostDraws, [&](CellRect rect) {
      forEachPart(rect, [&](CellRect part, glm::dvec2 block, PixelRect texels) {
        addDraw({ShadowStep::Kind::Draw, maps, layer_, texels}, cells, grid_.rectOf(part), block);
      });
    });
  }

 private:
  // Cuts a rectangle where the map wraps. `block` counts whole maps from the world's origin.
  template <class Visit>
  void forEachPart(CellRect cells, Visit visit) const {
    const glm::dvec2 firstBlock = glm::floor(grid_.first / double{kMapCells});
    const glm::ivec2 home = grid_.first - firstBlock * double{kMapCells};
    for (const glm::ivec2 next : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      const glm::ivec2 start = next * kMapCells - home;
      const glm::ivec2 low = glm::max(cells.origin, start);
      const glm::ivec2 size = glm::min(cells.origin + cells.size, start + kMapCells) - low;
      if (size.x > 0 && size.y > 0)
        visit({low, size}, firstBlock + glm::dvec2(next),
              {(low - start) * fit_.cellTexels(), size * fit_.cellTexels()});
    }
  }

  // A texel is always drawn with the matrix of its block, so it comes out the same whenever it is drawn.
  void addDraw(ShadowStep step, const CellMask& cells, const SunRect& rect, glm::dvec2 block) {
    const SunFrame& frame = fit_.frame;
    const glm::dvec2 blockSize = grid_.cellSize * double{kMapCells};
    const glm::dvec2 middle = (block + 0.5) * blockSize;
    step.clipFromRecords = glm::dmat4(glm::transpose(glm::dmat3(
        frame.x * (2 / blockSize.x), frame.y * (2 / blockSize.y), frame.z * (2 / fit_.reach.length()))));
    CasterQuery query{
        .kept = step.maps != ShadowMaps::Live,
        .submitted = step.maps == ShadowMaps::Live,
        .region = Region().cut(frame.x, {rect.low.x, rect.high.x}).cut(frame.y, {rect.low.y, rect.high.y}),
        .grid = &grid_,
        .cells = &cells,
        .origin = frame.x * middle.x + frame.y * middle.y + frame.z * fit_.reach.middle(),
        .sunDirection = frame.z};
    query.around = Volume(survey_.bounds(), query.region).bounds();
    if (!query.around.empty()) collector_.addDraw(survey_, query, step, plan_);
  }

  const CasterSurvey& survey_;
  CasterCollector& collector_;
  ShadowPlan& plan_;
  const SunFit& fit_;
  CellGrid grid_;
  int layer_;
};

// Returns a bit for each cascade that can show a caster's shadow. A point takes the first cascade that holds
// it, so the later ones need no caster whose whole shadow an earlier one holds.
unsigned cascadesShowing(const Bounds& caster, const SunFit& fit, const Bounds& scene) {
  double texel = 0;
  for (const Cascade& cascade : std::span(fit.cascades).first(fit.count))
    texel = std::max({texel, cascade.texel.x, cascade.texel.y});
  // A filter reads up to a rim's width from its point, which for a card is as far again from its pixel.
  const Bounds box = caster.grown(2.5 * kMapRim * texel);
  const glm::dvec3 way = fit.frame.z;
  Bounds shadow = box;
  shadow.add(
      box.moved(way * std::min(fit.reach.length(), (box.high.z - scene.low.z) / std::max(-way.z, 1e-9))));
  const Interval depths = intervalOf(shadow.moved(-fit.depthOrigin), fit.depthAxis);
  const SunRect rect = SunRect::round(box, fit.frame);
  unsigned bits = 0;
  for (int i = 0; i + 1 < fit.count; ++i) {
    const Cascade& cascade = fit.cascades.at(i);
    const double end = cascade.depths.high;
    if (depths.low < end + cascade.fade) bits |= 1U << i;
    const bool holdsRect = glm::all(glm::lessThan(cascade.needed.low, rect.low)) &&
                           glm::all(glm::lessThan(rect.high, cascade.needed.high));
    if (depths.high < end && holdsRect) return bits;
  }
  return bits | (1U << (fit.count - 1));
}

}  // namespace

void SunCache::follow(const SunFit& fit, const CasterSurvey& survey) {
  const bool holds = epoch_ == survey.epoch() && fit.count == fit_.count &&
                     fit.resolution == fit_.resolution && fit.frame == fit_.frame && fit.reach == fit_.reach;
  for (int i = 0; i < fit.count; ++i) {
    const Cascade& cascade = fit.cascades.at(i);
    Map& map = maps_.at(i);
    const glm::dvec2 moved = cascade.firstCell - fit_.cascades.at(i).firstCell;
    map = holds && cascade.texel == fit_.cascades.at(i).texel
              ? Map{map.still.scrolled(moved), map.live.scrolled(moved)}
              : Map{};
    const CellGrid grid(fit, cascade);
    for (const Bounds& change : survey.changes()) map.still.remove(grid.cellsOf(change));
  }
  fit_ = fit;
  epoch_ = survey.epoch();
}

// The cascades are drawn one after the other, each from its first row up.
void SunCache::addNextSteps(const SunFit& fit, double share, const CasterSurvey& survey,
                            CasterCollector& collector, ShadowPlan& plan) {
  follow(fit, survey);
  for (int i = 0; i < fit.count; ++i) {
    CascadeSteps steps(survey, collector, plan, fit, i);
    CellRect due = steps.grid().cellsOf(fit.cascades.at(i).neededWithRim());
    due.size.y = static_cast<int>(std::ceil(due.size.y * std::clamp((share * fit.count) - i, 0.0, 1.0)));
    steps.addRedraw(ShadowMaps::Next, CellMask(due).without(maps_.at(i).still));
    maps_.at(i).still.add(due);
  }
}

void SunCache::addSteps(const CasterSurvey& survey, CasterCollector& collector, bool mergesCopies,
                        ShadowPlan& plan) {
  const SunFit& fit = plan.fit;
  follow(fit, survey);
  plan.usesLive = fit.count > 0 && !survey.movers().empty();
  const std::span<const Bounds> movers = survey.movers();
  // A mirror takes the first map that holds a point, whatever its depth.
  const bool choosesCascades = plan.usesLive && movers.size() <= kMostMoversChosenFor && !plan.servesMirrors;
  std::array<unsigned, kMostMoversChosenFor> showing{};
  for (std::size_t mover = 0; choosesCascades && mover < movers.size(); ++mover)
    showing.at(mover) = cascadesShowing(movers[mover], fit, survey.bounds());
  for (int i = 0; i < fit.count; ++i) {
    CascadeSteps steps(survey, collector, plan, fit, i);
    Map& map = maps_.at(i);
    const CellMask needed(steps.grid().cellsOf(fit.cascades.at(i).neededWithRim()));
    const CellMask stale = needed.without(map.still);
    steps.addRedraw(ShadowMaps::Still, stale);
    map.still.add(stale);
    map.live = map.live.without(stale);
    if (!plan.usesLive) continue;

    const CellMask outdated = needed.without(map.live);
    if (mergesCopies) {
      steps.addOneCopy(outdated);
    } else {
      outdated.forEachRect(kMostCopies, [&](CellRect rect) {
        steps.add(ShadowStep::Kind::CopyStill, ShadowMaps::Live, rect);
      });
    }
    const auto shows = [&](std::size_t mover) {
      return !choosesCascades || ((showing.at(mover) >> i) & 1U) != 0;
    };
    CellMask wanted;
    for (std::size_t mover = 0; mover < movers.size(); ++mover) {
      if (shows(mover)) wanted.add(steps.grid().cellsOf(movers[mover]));
    }
    steps.addDraws(ShadowMaps::Live, wanted.without(CellMask(kWholeMap).without(needed)));
    // That also draws any other mover that comes near those cells.
    CellMask touched = wanted;
    for (std::size_t mover = 0; mover < movers.size(); ++mover) {
      if (!shows(mover) && wanted.touches(steps.grid().cellsOf(movers[mover].grown(collector.margin()))))
        touched.add(steps.grid().cellsOf(movers[mover]));
    }
    map.live = needed.without(touched);
  }
}

}  // namespace relief::render
