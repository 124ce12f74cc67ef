#include "lighting/shadow_plan.hpp"

#include "drawables/drawable_list.hpp"

namespace relief::render {

void CasterCollector::collect(const CasterSurvey& survey, CasterQuery& query) {
  query.margin = margin();
  query.floor = survey.floor();
  query.artReach = survey.artReach();
  batches_.clear();
  for (const auto& drawable : drawables_) drawable->addCasters(query, batches_);
}

bool CasterCollector::addBounds(const CasterSurvey& survey, CasterQuery query, std::vector<Bounds>& bounds) {
  query.bounds = &bounds;
  collect(survey, query);
  return batches_.empty();
}

void CasterCollector::addDraw(const CasterSurvey& survey, CasterQuery query, ShadowStep step,
                              ShadowPlan& plan) {
  query.clipFromRecords = step.clipFromRecords;
  query.mapSide = step.maps == ShadowMaps::Lights ? step.texels.size.x : plan.fit.resolution;
  step.origin = query.origin;
  collect(survey, query);
  if (batches_.empty()) return;
  step.firstBatch = plan.batches.size();
  plan.batches.insert(plan.batches.end(), batches_.begin(), batches_.end());
  step.endBatch = plan.batches.size();
  plan.steps.push_back(step);
}

}  // namespace relief::render
