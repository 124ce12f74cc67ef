#include "drawables/meshes/pose.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace relief::render {
namespace {

using Curve = ModelChannel::Curve;
using Property = ModelChannel::Property;

glm::quat unitRotation(const float* xyzw) {
  return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

// Before its first key and after its last, a channel holds them.
void sampleChannel(const ModelChannel& channel, float time, std::vector<float>& numbers) {
  const std::size_t stride = channel.values.size() / channel.times.size();
  const std::size_t count = channel.curve == Curve::Cubic ? stride / 3 : stride;
  const std::size_t next = std::ranges::upper_bound(channel.times, time) - channel.times.begin();
  const std::size_t key = std::max<std::size_t>(next, 1) - 1;
  const float* from = channel.values.data() + (key * stride) + (channel.curve == Curve::Cubic ? count : 0);
  numbers.assign(from, from + count);
  if (next == 0 || next == channel.times.size() || channel.curve == Curve::Step) return;

  const float* to = from + stride;
  const float span = channel.times[next] - channel.times[key];
  const float t = (time - channel.times[key]) / span;
  if (channel.curve == Curve::Linear && channel.property == Property::Rotation) {
    const glm::quat turn = glm::slerp(unitRotation(from), unitRotation(to), t);
    numbers = {turn.x, turn.y, turn.z, turn.w};
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (channel.curve == Curve::Linear) {
      numbers[i] = glm::mix(from[i], to[i], t);
    } else {
      const float bend = span * t * (1 - t) * (((1 - t) * from[count + i]) - (t * (to - count)[i]));
      numbers[i] = glm::mix(from[i], to[i], t * t * (3 - (2 * t))) + bend;
    }
  }
}

void morph(const MorphTarget& target, float weight, std::span<Vertex> vertices) {
  for (std::size_t i = 0; i < target.positions.size(); ++i)
    vertices[i].position += weight * target.positions[i];
  for (std::size_t i = 0; i < target.normals.size(); ++i) vertices[i].normal += weight * target.normals[i];
}

}  // namespace

void Pose::set(const Model& model, std::span<const Playing> playing) {
  locals_ = model.rest;
  weights_.resize(model.nodes.size());
  visible_.resize(model.nodes.size());
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    weights_[i] = model.nodes[i].weights;
    visible_[i] = model.nodes[i].visible;
  }
  for (const Playing& one : playing) {
    const ModelAnimation& animation = model.animations[one.animation];
    const double length = animation.seconds;
    const double time =
        one.loops && length > 0 ? one.seconds - (length * std::floor(one.seconds / length)) : one.seconds;
    for (const ModelChannel& channel : animation.channels)
      apply(channel, static_cast<float>(std::clamp(time, 0.0, length)), one.weight);
  }
  for (std::size_t i = 0; i < visible_.size(); ++i) {
    if (model.parents[i] != sim::kNoParent && !visible_[model.parents[i]]) visible_[i] = false;
  }
  matrices_.resize(locals_.size());
  sim::bake(model.parents, locals_, matrices_, model.root);
}

void Pose::apply(const ModelChannel& channel, float time, float weight) {
  sampleChannel(channel, time, sampled_);
  sim::Transform& local = locals_[channel.node];
  if (channel.property == Property::Rotation) {
    const glm::quat turn = unitRotation(sampled_.data());
    local.rotation = weight == 1 ? turn : glm::normalize(glm::slerp(local.rotation, turn, weight));
  } else if (channel.property == Property::Visible) {
    if (weight >= 0.5f) visible_[channel.node] = sampled_[0] != 0;
  } else if (channel.property == Property::Weights) {
    std::vector<float>& weights = weights_[channel.node];
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = glm::mix(weights[i], sampled_[i], weight);
  } else {
    glm::vec3& value = channel.property == Property::Position ? local.position : local.scale;
    value = glm::mix(value, glm::vec3(sampled_[0], sampled_[1], sampled_[2]), weight);
  }
}

std::span<sim::Affine> Pose::jointsOf(const Model& model, std::uint32_t node) {
  const ModelSkin& skin = model.skins[*model.nodes[node].skin];
  joints_.resize(skin.joints.size());
  for (std::size_t i = 0; i < joints_.size(); ++i)
    joints_[i] = sim::combined(matrices_[skin.joints[i]], skin.jointsFromMesh[i]);
  return joints_;
}

void Pose::deform(const Model& model, std::uint32_t node, const ModelPart& part, std::span<Vertex> vertices) {
  for (std::size_t i = 0; i < part.targets.size(); ++i) {
    if (weights_[node][i] != 0) morph(part.targets[i], weights_[node][i], vertices);
  }
  if (!model.nodes[node].skin || part.pulls.empty()) return;
  const std::span<const sim::Affine> joints = jointsOf(model, node);
  const std::size_t sets = part.pulls.size() / vertices.size();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    sim::Affine matrix(0.0f);
    for (const JointWeights& pull : std::span(part.pulls).subspan(i * sets, sets)) {
      for (int j = 0; j < 4; ++j) {
        if (pull.weights[j] != 0) matrix += joints[pull.joints[j]] * pull.weights[j];
      }
    }
    const glm::mat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                              glm::cross(matrix[0], matrix[1]));
    const glm::vec3 normal = cofactors * vertices[i].normal;
    const float length = glm::length(normal) * (glm::dot(matrix[0], cofactors[0]) < 0 ? -1.0f : 1.0f);
    vertices[i].position = matrix * glm::vec4(vertices[i].position, 1);
    if (std::isnormal(length)) vertices[i].normal = normal / length;
  }
}

}  // namespace relief::render
