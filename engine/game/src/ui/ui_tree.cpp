// Widths are settled first, since the height of wrapped text follows from them. Along each axis the nodes
// tell what they want from the leaves up, and get their share from the root down.
#include "ui/ui_tree.hpp"

#include <algorithm>

namespace relief::game {
namespace {

constexpr float kScrollBarWidth = 6;

class UiLayout {
 public:
  UiLayout(UiTree& tree, float windowHeight, const render::Overlay& overlay)
      : nodes_(tree.nodes), windowHeight_(windowHeight), overlay_(overlay) {}

  void measure(UiNode& node, int axis) {
    float sum = 0;
    float most = 0;
    int count = 0;
    for (const std::size_t index : node.children) {
      UiNode& child = nodes_[index];
      measure(child, axis);
      if (child.box.anchor) continue;
      sum += child.wanted[axis] + (count++ > 0 ? node.gap : 0);
      most = std::max(most, child.wanted[axis]);
    }
    float content = flowsAlong(node, axis) ? sum : most;
    if (node.flow == UiNode::Flow::Grid) {
      const auto cells = static_cast<float>(cellsAlong(node, axis, count));
      content = (cells * most) + (std::max(cells - 1, 0.0f) * node.gap);
    }
    if (!node.runs.empty()) {
      node.style.width =
          axis == 1 && node.wraps ? std::max(node.rect.size.x - (2 * node.padding.x), 1.0f) : 0;
      content = overlay_.layOut(node.runs, node.style).size[axis];
    }
    content += (2 * node.padding[axis]) + (axis == 0 ? barRoomOf(node) : 0);
    if (axis == 1) node.contentHeight = content + node.before + node.after;
    float natural = axis == 1 ? static_cast<float>(node.contentHeight) : content;
    if (axis == 1 && node.scrolls) natural = std::min(natural, windowHeight_);
    node.wanted[axis] = node.box.size[axis] > 0 ? node.box.size[axis] : natural;
  }

  void arrange(UiNode& node, int axis) {
    const float room =
        std::max(node.rect.size[axis] - (2 * node.padding[axis]) - (axis == 0 ? barRoomOf(node) : 0), 0.0f);
    const float start = node.rect.origin[axis] + node.padding[axis];
    const Shares shares = sharesOf(node, axis, room);
    if (axis == 1 && node.scrolls) node.contentHeight -= shares.lost;
    float pen = start + (axis == 1 ? static_cast<float>(node.before - node.scroll) : 0);
    for (int number = 0; const std::size_t index : node.children) {
      UiNode& child = nodes_[index];
      float& size = child.rect.size[axis] = child.wanted[axis];
      float& origin = child.rect.origin[axis];
      if (child.box.anchor) {
        if (child.span) size = room * (axis == 0 ? *child.span : 1);
        if ((axis == 0 && child.wraps && child.box.size.x == 0) || child.scrolls || node.id == 0)
          size = std::min(size, room);
        origin = start + ((room - size) * (*child.box.anchor)[axis]);
      } else if (node.flow == UiNode::Flow::Grid) {
        const auto cells = static_cast<float>(cellsAlong(node, axis, shares.count));
        const int cell = axis == 0 ? number % node.columns : number / node.columns;
        size = (room - ((cells - 1) * node.gap)) / cells;
        origin = pen + (static_cast<float>(cell) * (size + node.gap));
        ++number;
      } else if (flowsAlong(node, axis)) {
        size += (child.box.grow * shares.grown) - (canShrink(child, axis) ? size * shares.shrunk : 0);
        origin = std::exchange(pen, pen + size + node.gap);
      } else {
        size = child.box.size[axis] > 0 ? std::min(size, room) : room;
        origin = pen + ((room - size) * node.box.align);
      }
      origin += child.box.offset[axis];
      arrange(child, axis);
    }
  }

 private:
  struct Shares {
    float grown = 0, shrunk = 0;
    float lost = 0;  // The children shrink by so much in all.
    int count = 0;
  };

  static bool flowsAlong(const UiNode& node, int axis) {
    return node.flow == (axis == 0 ? UiNode::Flow::Row : UiNode::Flow::Column);
  }
  static int cellsAlong(const UiNode& node, int axis, int count) {
    return axis == 0 ? node.columns : (count + node.columns - 1) / node.columns;
  }
  // Only what scrolls can lose height, and a row or column that holds such a thing.
  [[nodiscard]] bool canShrink(const UiNode& node, int axis) const {
    const auto shrinks = [&](std::size_t child) {
      return !nodes_[child].box.anchor && canShrink(nodes_[child], axis);
    };
    return node.box.size[axis] == 0 &&
           (axis == 0 || node.scrolls || std::ranges::any_of(node.children, shrinks));
  }
  // A panel has its bar in its padding.
  static float barRoomOf(const UiNode& node) {
    return node.scrolls ? std::max(kScrollBarWidth + 2 - node.padding.x, 0.0f) : 0;
  }

  // Returns how the room that is left, or lacking, is shared among the children.
  [[nodiscard]] Shares sharesOf(const UiNode& node, int axis, float room) const {
    Shares shares;
    float growth = 0;
    float shrinkable = 0;
    for (const std::size_t index : node.children) {
      const UiNode& child = nodes_[index];
      if (child.box.anchor) continue;
      room -= child.wanted[axis] + (shares.count++ > 0 ? node.gap : 0);
      growth += child.box.grow;
      shrinkable += canShrink(child, axis) ? child.wanted[axis] : 0;
    }
    if (room > 0 && growth > 0) shares.grown = room / growth;
    if (room < -0.01f && shrinkable > 0) shares.shrunk = std::min(-room / shrinkable, 0.9f);
    shares.lost = shares.shrunk * shrinkable;
    return shares;
  }

  std::vector<UiNode>& nodes_;
  float windowHeight_;
  const render::Overlay& overlay_;
};

void drawLook(const UiLook& look, render::Rect rect, render::Overlay& overlay) {
  if (look.slice) {
    overlay.panel(*look.slice, rect, look.color);
  } else if (look.color.a > 0) {
    overlay.fill(rect, look.color);
  }
  if (look.border.a == 0) return;
  const auto [origin, size] = rect;
  const float width = std::max(std::round(look.borderWidth * overlay.scale()), 1.0f) / overlay.scale();
  for (const float side : {0.0f, 1.0f}) {
    const glm::vec2 corner = origin + ((size - width) * side);
    overlay.fill({{origin.x, corner.y}, {size.x, width}}, look.border);
    overlay.fill({{corner.x, origin.y + width}, {width, size.y - (2 * width)}}, look.border);
  }
}

}  // namespace

void layOut(UiTree& tree, glm::vec2 window, const render::Overlay& overlay) {
  UiLayout layout(tree, window.y, overlay);
  for (const UiLayer& layer : tree.layers) {
    UiNode& root = tree.nodes[layer.root];
    root.rect = {{0, 0}, window};
    for (const int axis : {0, 1}) {
      layout.measure(root, axis);
      if (layer.beside && !root.children.empty()) {
        UiNode& popup = tree.nodes[root.children.front()];
        const float size = std::min(popup.wanted[axis], window[axis]);
        const float under = layer.beside->origin[axis] + (axis == 1 ? layer.beside->size.y : 0);
        const float place = axis == 1 && under + size > window.y ? layer.beside->origin.y - size : under;
        popup.box.offset[axis] = std::clamp(place, 0.0f, window[axis] - size);
      }
      layout.arrange(root, axis);
    }
  }
}

std::optional<render::Rect> thumbOf(const UiNode& node) {
  const auto [origin, size] = node.rect;
  const double hidden = node.contentHeight - size.y;
  if (!node.scrolls || hidden < 0.5) return std::nullopt;
  const float length = std::min(
      std::max(static_cast<float>(size.y * size.y / node.contentHeight), 3 * kScrollBarWidth), size.y);
  return render::Rect{origin + glm::vec2(size.x - kScrollBarWidth, (size.y - length) * node.scroll / hidden),
                      {kScrollBarWidth, length}};
}

void drawNode(const UiTree& tree, const UiNode& node, const UiSkin& skin, UiId focused,
              render::Overlay& overlay) {
  const bool fades = !node.box.enabled && tree.nodes[node.parent].box.enabled;
  overlay.begin({.opacity = fades ? 0.45f : 1});
  drawLook(node.look, node.rect, overlay);
  if (node.image) overlay.image(*node.image, node.rect, node.tint);
  // A panel's frame stays clear of what scrolls in it.
  const glm::vec2 rim = node.padding / 2.0f;
  if (node.clips)
    overlay.begin({.clip = render::Rect{node.rect.origin + rim, node.rect.size - (2.0f * rim)}});
  if (!node.runs.empty()) {
    const float across = (node.rect.size.x - (2 * node.padding.x)) * static_cast<float>(node.style.align) / 2;
    const auto down = static_cast<float>(std::max(node.rect.size.y - node.contentHeight, 0.0) / 2);
    overlay.richText(node.runs, node.rect.origin + node.padding + glm::vec2(across, down), node.style);
  }
  for (const std::size_t child : node.children) drawNode(tree, tree.nodes[child], skin, focused, overlay);
  if (node.clips) overlay.end();
  if (const std::optional<render::Rect> thumb = thumbOf(node)) drawLook(skin.accent, *thumb, overlay);
  if (node.id == focused && focused != 0) drawLook(skin.focus, node.rect, overlay);
  overlay.end();
}

}  // namespace relief::game
