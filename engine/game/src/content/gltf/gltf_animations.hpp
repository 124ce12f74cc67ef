// glTF's animations, with KHR_animation_pointer.
#pragma once

#include <relief/render/model.hpp>

#include "content/gltf/gltf_data.hpp"

namespace relief::game {

class GltfAnimations {
 public:
  // What a channel must know of a node.
  struct Node {
    std::uint32_t row;
    std::size_t morphTargets, instances;  // The instances have the rows after the node's own.
  };

  explicit GltfAnimations(GltfData& data) : data_(data) {}

  // Checks one animation, and unpacks none of its keys. The nodes are in the file's order.
  void read(JsonObject& entry, std::span<const Node> nodes);
  [[nodiscard]] std::vector<render::ModelAnimation> unpack();

 private:
  struct Keys {
    const GltfAccessor *times, *values;
    render::ModelChannel::Curve curve;
  };
  struct PackedChannel {
    std::size_t animation;
    std::uint32_t row;
    render::ModelChannel::Property property;
    Keys keys;
  };

  // Returns the node and the number of its property, or nothing if the engine does not animate that.
  std::optional<std::pair<std::uint32_t, std::size_t>> readTarget(JsonObject& target, std::size_t nodes);
  void readChannel(JsonObject& target, const Keys& keys, std::span<const Node> nodes);

  GltfData& data_;
  std::vector<render::ModelAnimation> animations_;
  std::vector<PackedChannel> channels_;
};

}  // namespace relief::game
