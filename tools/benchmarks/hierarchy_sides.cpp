// A million nodes, baked under a root that moves: 10,000 figures of 100 joints, each under an earlier one of
// its own.
#include <relief/sim/hierarchy.hpp>

#include "sim_sides.hpp"

namespace relief::bench {
namespace {

struct Forest {
  Forest() {
    Dice dice;
    for (std::uint32_t i = 0; i < 1'000'000; ++i) {
      const std::uint32_t joint = i % 100;
      parents.push_back(joint == 0 ? sim::kNoParent : i - 1 - dice.below(joint));
      locals.push_back({dice.vector(), dice.turn(), 1.0f + 0.1f * dice.vector()});
    }
  }

  std::vector<std::uint32_t> parents;
  std::vector<sim::Transform> locals;
  sim::Affine root{1.0f};
};

// A point that every number of the matrix has a part in.
void addProbe(const sim::Affine& matrix, std::vector<float>& numbers) {
  const glm::vec3 point = matrix * glm::vec4(1, 2, 3, 1);
  numbers.insert(numbers.end(), {point.x, point.y, point.z});
}

std::unique_ptr<Side> flatSide(const Forest& forest) {
  const auto nodes = std::make_shared<sim::Hierarchy>();
  std::vector<sim::NodeId> ids;
  ids.reserve(forest.parents.size());
  for (std::size_t i = 0; const std::uint32_t parent : forest.parents)
    ids.push_back(nodes->add(forest.locals[i++], parent == sim::kNoParent ? sim::NodeId{} : ids[parent]));
  const auto work = [&forest, nodes] {
    nodes->setRoot(forest.root);
    nodes->bake();
  };
  return computingSide(work, [nodes, ids] {
    std::vector<float> numbers;
    for (const sim::NodeId id : ids) addProbe(nodes->worldMatrix(id), numbers);
    return numbers;
  });
}

// Its nodes are allocated one after another, and not scattered as a game's would be in time.
struct TreeNode {
  void bake(const glm::mat4& above) {
    glm::mat4 local = glm::mat4_cast(rotation);
    for (int i = 0; i < 3; ++i) local[i] *= scale[i];
    local[3] = {position, 1};
    world = above * local;
    for (const std::unique_ptr<TreeNode>& child : children) child->bake(world);
  }

  glm::vec3 position{0.0f}, scale{1.0f};
  glm::quat rotation{1, 0, 0, 0};
  glm::mat4 world{1.0f};
  std::vector<std::unique_ptr<TreeNode>> children;
};

std::unique_ptr<Side> treeSide(const Forest& forest) {
  const auto top = std::make_shared<TreeNode>();
  std::vector<TreeNode*> nodes;
  for (std::size_t i = 0; const std::uint32_t parent : forest.parents) {
    const sim::Transform& local = forest.locals[i++];
    TreeNode& above = parent == sim::kNoParent ? *top : *nodes[parent];
    nodes.push_back(
        above.children
            .emplace_back(std::make_unique<TreeNode>(TreeNode{local.position, local.scale, local.rotation}))
            .get());
  }
  return computingSide([&forest, top] { top->bake(glm::mat4(forest.root)); },
                       [nodes] {
                         std::vector<float> numbers;
                         for (const TreeNode* node : nodes) addProbe(sim::Affine(node->world), numbers);
                         return numbers;
                       });
}

}  // namespace

void enterHierarchies(Contest& contest, bool alone) {
  const auto forest = std::make_shared<Forest>();
  contest.advance = [forest] { forest->root[3].x += 0.01f; };
  contest.sameAnswer = 1e-4f;
  contest.entrants.push_back({"Relief", flatSide(*forest)});
  if (!alone) contest.entrants.push_back({"pointer tree", treeSide(*forest)});
}

}  // namespace relief::bench
