#include "content/gltf/gltf_animations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "content/gltf/gltf_extensions.hpp"

namespace relief::game {
namespace {

using Channel = render::ModelChannel;

// As in Channel::Property.
constexpr std::array<std::string_view, 5> kProperties{"translation", "rotation", "scale", "weights",
                                                      "extensions/KHR_node_visibility/visible"};

}  // namespace

void GltfAnimations::read(JsonObject& entry, std::span<const Node> nodes) {
  constexpr std::array<std::string_view, 3> kCurves{"step", "linear", "cubicspline"};
  std::vector<Keys> samplers;
  entry.eachElement("samplers", [&](JsonObject& sampler) {
    const Keys& keys = samplers.emplace_back(
        Keys{data_.accessorAt(sampler, "input", 1, 1), data_.accessorAt(sampler, "output", 1, 4),
             static_cast<Channel::Curve>(sampler.choice("interpolation", kCurves).value_or(1))});
    if (keys.times == nullptr || keys.values == nullptr || keys.times->count == 0)
      sampler.fault("", R"(a sampler needs an "input" and an "output", with a key)");
  });
  animations_.push_back({entry.text("name").value_or("")});
  entry.eachElement("channels", [&](JsonObject& channel) {
    const Keys& keys = samplers[neededIndex(channel, "sampler", samplers.size())];
    channel.neededObject("target", [&](JsonObject& target) { readChannel(target, keys, nodes); });
  });
}

// KHR_animation_pointer gives both as one JSON pointer.
std::optional<std::pair<std::uint32_t, std::size_t>> GltfAnimations::readTarget(JsonObject& target,
                                                                                std::size_t nodes) {
  if (const std::optional<std::uint32_t> node = indexAt(target, "node", nodes)) {
    const std::optional<std::size_t> property = target.choice("path", std::span(kProperties).first(4));
    if (!property) target.placeOf().refuse(R"("path" is missing)");
    return std::pair(*node, *property);
  }
  std::string pointer;
  if (!readExtension(target, "KHR_animation_pointer",
                     [&](JsonObject& own) { pointer = own.text("pointer").value_or(""); }))
    return std::nullopt;
  constexpr std::string_view kNodes = "/nodes/";
  std::uint32_t node = 0;
  if (pointer.starts_with(kNodes))
    std::from_chars(pointer.data() + kNodes.size(), pointer.data() + pointer.size(), node);
  for (std::size_t property = 0; property < kProperties.size() && node < nodes; ++property) {
    if (pointer == fmt::format("/nodes/{}/{}", node, kProperties.at(property)))
      return std::pair(node, property);
  }
  data_.undrawn.insert(
      "what KHR_animation_pointer animates besides the places, morphs and visibility of nodes");
  return std::nullopt;
}

void GltfAnimations::readChannel(JsonObject& target, const Keys& keys, std::span<const Node> nodes) {
  const auto found = readTarget(target, nodes.size());
  if (!found) return;
  const Node& node = nodes[found->first];
  const auto property = static_cast<Channel::Property>(found->second);
  const std::size_t width = std::array<std::size_t, 5>{3, 4, 3, node.morphTargets, 1}.at(found->second);
  if (width == 0) return;
  const std::size_t numbers = keys.values->count * keys.values->width;
  const std::size_t wanted = keys.times->count * width * (keys.curve == Channel::Curve::Cubic ? 3 : 1);
  if (numbers != wanted)
    target.fault("", fmt::format("its sampler has {} numbers, and its {} keys need {}", numbers,
                                 keys.times->count, wanted));
  const std::size_t copies = property == Channel::Property::Weights ? node.instances : 0;
  for (std::uint32_t row = node.row; row <= node.row + copies; ++row) {
    data_.spend(keys.times->count + numbers + 64, target.pathOf(""));
    channels_.push_back({animations_.size() - 1, row, property, keys});
  }
}

std::vector<render::ModelAnimation> GltfAnimations::unpack() {
  for (const auto& [animation, row, property, keys] : channels_) {
    render::ModelAnimation& owner = animations_[animation];
    const Channel& channel = owner.channels.emplace_back(
        Channel{row, property, keys.curve, data_.numbersIn(*keys.times), data_.numbersIn(*keys.values)});
    if (!std::ranges::is_sorted(channel.times))
      data_.placeOf(keys.times->path).refuse("the times of an animation's keys must not fall");
    owner.seconds = std::max(owner.seconds, channel.times.back());
  }
  return std::move(animations_);
}

}  // namespace relief::game
