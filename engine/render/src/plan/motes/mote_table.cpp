#include "plan/motes/mote_table.hpp"

#include "plan/motes/mote_looks.hpp"

namespace relief::render {
namespace {

void describeView(const FramePlan& plan, MoteHeader& header) {
  constexpr float kNearestToEye = 0.01f;
  constexpr float kNoClip = -1e30f;
  const ArtFrame& frame = plan.lens.frame;
  header.right = frame.right - frame.axis * glm::dot(frame.right, frame.axis);
  header.up = frame.up - frame.axis * glm::dot(frame.up, frame.axis);
  header.nearClip = plan.lens.nearClip.value_or(plan.lens.perspective ? kNearestToEye : kNoClip);
  header.rank = static_cast<float>(plan.highestRank + 1);
}

void writeTable(MotePlan& motes) {
  const auto detailsAt = static_cast<std::uint32_t>(
      (sizeof(MoteHeader) + std::span(motes.groups).size_bytes()) / sizeof(glm::uvec4));
  for (MoteGroup& group : motes.groups) group.detailsAt += detailsAt;
  motes.header.gapsAt = detailsAt + static_cast<std::uint32_t>(motes.details.size());
  motes.header.boxesAt = motes.header.gapsAt + static_cast<std::uint32_t>(motes.gaps.size());
  motes.header.boxes = static_cast<std::uint32_t>(motes.boxes.size());
  motes.header.artQuads = static_cast<std::uint32_t>(motes.artEntries.size());
  motes.table.clear();
  appendRows<MoteHeader>(motes.table, {&motes.header, 1});
  appendRows<MoteGroup>(motes.table, motes.groups);
  appendRows<glm::uvec4>(motes.table, motes.details);
  appendRows<MoteGap>(motes.table, motes.gaps);
  appendRows<MoteBox>(motes.table, motes.boxes);
}

}  // namespace

void writeMoteTable(FramePlan& plan) {
  if (plan.motes.groups.empty()) return;
  describeView(plan, plan.motes.header);
  writeTable(plan.motes);
}

}  // namespace relief::render
