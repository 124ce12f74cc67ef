// A scene's clouds, each of which places a set of splats.
#pragma once

#include <glm/mat4x3.hpp>
#include <relief/core/result.hpp>
#include <relief/render/pick.hpp>
#include <span>

#include "assets/asset_store.hpp"
#include "scene/change_log.hpp"
#include "scene/slot_map.hpp"
#include "scene/store.hpp"

namespace relief::render {

struct Cloud {
  SplatCloud settings;
  glm::dmat4x3 worldFromRecords{1.0};
  Bounds centers, drawn, bulk;  // See PackedSplats.
  // Its set had this revision and so many splats.
  std::uint64_t setRevision = 0;
  std::size_t splats = 0;
  std::optional<FigureId> figure;  // It is a part of this one.

  // Its strays cast too, but the maps are not made coarser to hold them.
  [[nodiscard]] Bounds shadowBounds() const { return drawn.within(bulk.grown(0.25 * bulk.longestSide())); }
  [[nodiscard]] bool casts() const { return settings.castsShadows && settings.color.a > 0; }
};

class CloudStore final : public Store {
 public:
  explicit CloudStore(const AssetStore& assets) : assets_(assets) {}

  // These check what they are given.
  std::uint32_t add(const SplatCloud& cloud);
  void update(std::uint32_t index, const SplatCloud& cloud);
  void remove(std::uint32_t index);
  void setFigure(std::uint32_t index, FigureId figure) { clouds_[index].figure = figure; }
  // Makes anew the clouds whose set has changed.
  void refresh();

  [[nodiscard]] const StoredSplats& setOf(const Cloud& cloud) const {
    return assets_.splatSet(cloud.settings.set);
  }
  [[nodiscard]] const SlotMap<Cloud>& all() const { return clouds_; }
  [[nodiscard]] Thing thingOf(std::uint32_t index) const {
    return clouds_[index].figure ? Thing(*clouds_[index].figure) : Thing(clouds_.idOf<CloudId>(index));
  }
  [[nodiscard]] std::size_t splats() const { return placed_; }
  // In the order of adding.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
  // Rises when a cloud comes, goes or moves.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // Where clouds that cast shadows were or are.
  [[nodiscard]] const ChangeLog<Bounds>& changes() const { return changes_; }

 private:
  [[nodiscard]] Cloud cloudOf(const SplatCloud& settings, std::size_t replaced) const;
  void noteChange(const Cloud& cloud);

  const AssetStore& assets_;
  SlotMap<Cloud> clouds_;
  std::vector<std::uint32_t> order_;
  std::size_t placed_ = 0;  // This counts the splats of all the clouds.
  std::uint64_t revision_ = 0;
  ChangeLog<Bounds> changes_;
};

}  // namespace relief::render
