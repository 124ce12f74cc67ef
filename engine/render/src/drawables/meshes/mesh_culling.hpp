// Finds the brushes and mesh instances in view, and makes an item of each.
#pragma once

#include "drawables/meshes/mesh_records.hpp"
#include "order/sorted_items.hpp"
#include "view/volume.hpp"

namespace relief::render {

struct SceneData;

// An item's index is its place among these.
struct SeenObject {
  const MeshObject* object;
  MeshPlacement placement;
  float farthest;
  ScreenRect rect;
  // These steps put a mesh over those of a lower drawOrder, on faces that do not lie on its bounding box too.
  std::int16_t leastBias = 0;
};

// Returns what the view sees of the object, whose region that is.
[[nodiscard]] std::optional<SeenObject> seeObject(const MeshObject& object, const SceneData& scene,
                                                  const Region& region, VisibleSet& visible);
void addObjectItem(const SeenObject& seen, std::uint32_t index, std::uint8_t drawable, bool isDoubleSided,
                   VisibleSet& visible);

// Lowers the biases of the sides in a brush's record, so that they stay behind the tops of the
// slabs beside it. Tops sink under tiles, and a side that lies against another slab would then show as a
// seam.
void sinkSides(const DrawItem& item, const SeenObject& seen, const SortedItems& sorted, MeshRecord& record);

class MeshCuller {
 public:
  // The result lasts until the next call.
  std::span<const SeenObject> cull(const SceneData& scene, std::uint8_t drawable, VisibleSet& visible);

 private:
  void biasByDrawOrder(const MeshStore& store);

  std::vector<SeenObject> seen_;
  std::vector<std::int16_t>
      stepsOver_;  // This has the bias that clears each object, by its index in the store.
  std::vector<std::uint32_t> found_;
  std::vector<SortEntry> order_, scratch_;
};

}  // namespace relief::render
