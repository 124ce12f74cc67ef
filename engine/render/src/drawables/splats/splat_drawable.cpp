// Clouds of Gaussian splats. The PointDrawable sorts and draws them.
#include <glm/matrix.hpp>

#include "drawables/drawable_list.hpp"
#include "drawables/points/key_scale.hpp"
#include "drawables/points/point_drawable.hpp"
#include "drawables/splats/splat_cut.hpp"
#include "drawables/splats/splat_residency.hpp"
#include "scene/scene_data.hpp"
#include "shading/rows.hpp"

namespace relief::render {
namespace {

constexpr Shader kSplatCasterShader{"drawables/splats/splat_caster", Shader::Kind::Plain};
constexpr double kKeysAcrossCloud = 1 << 21;
// Splats that are farther out than so many sizes of their cloud share the first or last key.
constexpr double kStrayReach = 1000;
// A larger set casts its shadow with a coarser level. That does not follow the view, so the maps can be
// cached.
constexpr std::size_t kMostCasterSplats = 1U << 21U;

struct CloudAppearance {
  std::uint32_t firstRecord, firstShRow, shDegree, antialiased;
  // These take a direction in the world to one among the records. Each w is how thick its surface is taken to
  // be.
  std::array<glm::vec4, 3> rows;
  // A cloud that is drawn by its levels has so many places in their order, and its pages follow this record.
  std::uint32_t orderPlaces, orderRow, ownSplats, firstMerged;
  std::uint32_t firstMergedShRow;
  std::array<std::uint32_t, 3> unused;
};

class SplatDrawable final : public Drawable {
 public:
  explicit SplatDrawable(const Setup& setup)
      : Drawable(setup),
        store_(scene_.clouds),
        points_(setup.others.get<PointDrawable>()),
        plan_(points_.plan()) {
    points_.tables()[kSplatSlot] = &residency_.splats;
    points_.tables()[kHarmonicsSlot] = &residency_.harmonics;
  }

  static void declare(Glsl& glsl) {
    RELIEF_CONSTANT(glsl, kLeastLogScale);
    RELIEF_CONSTANT(glsl, kLogScaleSteps);
    RELIEF_CONSTANT(glsl, kSplatPageShift);
    RELIEF_RECORD(glsl, SplatRecord, RELIEF_FIELD(position), RELIEF_FIELD(color), RELIEF_FIELD(opacity),
                  RELIEF_FIELD(logScale), RELIEF_FIELD(rotation));
    RELIEF_RECORD(glsl, CloudAppearance, RELIEF_FIELD(firstRecord), RELIEF_FIELD(firstShRow),
                  RELIEF_FIELD(shDegree), RELIEF_FIELD(antialiased), RELIEF_FIELD(rows),
                  RELIEF_FIELD(orderPlaces), RELIEF_FIELD(orderRow), RELIEF_FIELD(ownSplats),
                  RELIEF_FIELD(firstMerged), RELIEF_FIELD(firstMergedShRow));
  }

  [[nodiscard]] bool needsItemDetails() const override { return !store_.order().empty(); }

  // Within the budget, clouds out of view are sorted too, so that a pan which brings one in needs no new
  // order.
  void cull(VisibleSet& visible) override {
    const bool isCut = visible.view.limits.splats > 0 && store_.splats() > visible.view.limits.splats;
    residency_.plan(store_, *scene_.store, isCut ? 0 : kMostCasterSplats);
    const auto extentOf = [&](std::uint32_t index) {
      const Cloud& cloud = store_.all()[index];
      const bool shows = cloud.settings.color.a > 0 && cloud.settings.scale != glm::vec3(0) &&
                         !scene_.isMaskedOut(store_.thingOf(index), visible.view.mask);
      return shows ? extentInView(cloud.drawn, visible.view) : std::nullopt;
    };
    shown_.clear();
    if (visible.view.limits.isOpaqueOnly) return;
    for (std::uint32_t place = 0; place < store_.order().size(); ++place) {
      if (extentOf(store_.order()[place])) shown_.push_back(place);
    }
    if (shown_.empty()) return;
    const KeyScale keys = keyScale();
    plan_.header.splatKeys = keys.recordFor(visible.view);
    plan_.header.clouds = static_cast<std::uint32_t>(store_.order().size());
    const bool isRecut = isCut ? cut_.choose(store_, shown_, visible.view) : cut_.clear();
    if (!isCut) shown_.clear();
    if (isCut)
      visible.needsDepth.push_back({{0, 0}, visible.view.size});  // Merged splats can pass their bounds.
    plan_.sortsSplats = sortedAxis_ != points_.axis() || sortedRevision_ != store_.revision() || isRecut ||
                        sortedClouds_ != shown_;
    sortedClouds_ = shown_;
    sortedAxis_ = points_.axis();
    sortedRevision_ = store_.revision();

    for (std::uint32_t place = 0; const std::uint32_t index : store_.order()) {
      const Cloud& cloud = store_.all()[index];
      const std::optional<Extent> extent = extentOf(index);
      const std::span<const std::uint32_t> pages = plan_.splatPages.emplace_back(cut_.pagesOf(place++));
      const bool isWhole = !isCut || (extent && store_.setOf(cloud).levels.empty());
      PointGroup& group = plan_.groups.emplace_back(PointGroup{
          .first = plan_.header.mergedSplats,
          .count = static_cast<std::uint32_t>(isWhole ? cloud.splats : pages.size() * kSplatsPerPage)});
      plan_.header.mergedSplats += group.count;
      if (group.count == 0) continue;
      keys.weigh(group, cloud.worldFromRecords, cloud.centers.within(cloud.bulk).middle());
      const std::uint8_t needs = describe(cloud, pages, group, plan_.details);
      if (!extent) continue;
      points_.see(cloud.worldFromRecords, cloud.centers, *extent, cloud.settings.layer, visible).needs =
          needs;
      plan_.splats += group.count;
      if (visible.nearest > visible.farthest) widenDepths(cloud.bulk, *extent, visible);
    }
  }

  bool followEdits(CasterSurvey& survey) override {
    return survey.follow(store_.changes(), seenEdits_, store_.order().size(),
                         [&](const Bounds& bounds) { survey.addChange(bounds); });
  }

  // Clouds are few, so their bounds are measured in each frame.
  void measureSubmitted(CasterSurvey& survey) override {
    for (const std::uint32_t index : store_.order()) {
      const Cloud& cloud = store_.all()[index];
      if (cloud.casts() || cloud.settings.receivesShadows) survey.addSubmitted(cloud.shadowBounds(), false);
    }
  }

  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    if (!query.kept) return;
    for (const std::uint32_t index : store_.order()) {
      const Cloud& cloud = store_.all()[index];
      // The least that a splat casts is about a texel.
      if (!cloud.casts() || cloud.drawn.empty() || !query.wants(cloud.drawn.grown(query.texel))) continue;
      glm::dmat4 relative(cloud.worldFromRecords);
      relative[3] -= glm::dvec4(query.origin, 0);
      const auto [first, count] = casterRecordsOf(cloud);
      batches.push_back(casterOf(first, count, query.mapSide));
      batches.back().arguments.z |= unsigned{cloud.settings.color.a} << 24U;
      batches.back().clipFromRecords = glm::dmat4(query.clipFromRecords) * relative;
    }
  }

  void upload(GpuStep step, Uploader& uploader) override {
    if (step == GpuStep::Upload) residency_.upload(*scene_.store, uploader);
  }

  [[nodiscard]] Pick pick(std::uint32_t group) const override {
    return {store_.thingOf(store_.order()[group - plan_.header.emitters])};
  }

  void listVariants(VariantSet& variants) override {
    PointGroup group{};
    std::vector<glm::uvec4> details;
    for (const std::uint32_t index : store_.order()) {
      const Cloud& cloud = store_.all()[index];
      if (cloud.casts()) variants.casters.push_back(casterOf(0, 1, 1));
      points_.listGroup(describe(cloud, {}, group, details),
                        store_.setOf(cloud).records.size() >= kManyPoints, variants);
    }
    points_.listMixture(variants);
  }

  void count(FrameStats& stats) const override {
    // The pieces of a capture see the same clouds, so these do not add up.
    stats.splats = std::max<std::size_t>(stats.splats, plan_.splats);
    stats.sortedSplats += plan_.sortsSplats ? plan_.header.mergedSplats : 0;
    stats.splatBytes = residency_.bytes();
  }

 private:
  [[nodiscard]] KeyScale keyScale() const {
    Bounds all;
    double smallest = Bounds::kNone;
    for (const std::uint32_t index : store_.order()) {
      const Cloud& cloud = store_.all()[index];
      all.add(cloud.centers.within(cloud.bulk.grown(kStrayReach * cloud.bulk.longestSide())));
      if (cloud.bulk.longestSide() > 0) smallest = std::min(smallest, cloud.bulk.longestSide());
    }
    return {points_.axis(), all, kKeysAcrossCloud / std::max(smallest, 1e-9)};
  }

  // Adds the cloud's rows to `details`, and gives the group its flags and colour. It returns its PointNeeds.
  std::uint8_t describe(const Cloud& cloud, std::span<const std::uint32_t> pages, PointGroup& group,
                        std::vector<glm::uvec4>& details) const {
    constexpr double kThickness = 0.02;  // This is a share of the bulk.
    const StoredSplats& set = store_.setOf(cloud);
    const SplatResidency::Place place = residency_.placeOf(cloud);
    CloudAppearance appearance{place.firstRecord, place.firstShRow, static_cast<std::uint32_t>(set.shDegree),
                               set.antialiased ? 1U : 0U};
    // The cofactors are the inverse but for its size, and a cloud that is squashed flat has them too.
    const glm::dmat3 turn(cloud.worldFromRecords);
    const double size = std::max({glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2]), 1e-30});
    const double scale = (glm::determinant(turn) < 0 ? -1 : 1) / (size * size);
    for (int i = 0; i < 3; ++i)
      appearance.rows.at(i) = {glm::cross(turn[(i + 1) % 3], turn[(i + 2) % 3]) * scale,
                               kThickness * cloud.bulk.longestSide()};
    if (!pages.empty()) {
      const SplatResidency::Place merged = residency_.placeOf(cloud, SplatResidency::Part::Levels);
      appearance.orderPlaces = static_cast<std::uint32_t>(set.levels.order.size());
      appearance.orderRow =
          static_cast<std::uint32_t>((merged.firstRecord + set.levels.merged.records.size()) *
                                     (sizeof(SplatRecord) / sizeof(glm::uvec4)));
      appearance.ownSplats = static_cast<std::uint32_t>(cloud.splats);
      appearance.firstMerged = merged.firstRecord;
      appearance.firstMergedShRow = merged.firstShRow;
    }
    group.detailsAt = static_cast<std::uint32_t>(details.size());
    appendRows(details, appearance);
    for (std::size_t i = 0; i < pages.size(); ++i) {
      if (i % 4 == 0) details.emplace_back(0);
      details.back()[static_cast<int>(i % 4)] = pages[i];
    }
    return PointNeeds::kSplats | describeLight(cloud.settings, group) |
           (set.shDegree > 0 ? PointNeeds::kHarmonics : 0);
  }

  // Returns the first record and their number.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> casterRecordsOf(const Cloud& cloud) const {
    static_assert(kMaxSplats / kSplatsPerMerge <= kMostCasterSplats);
    if (cloud.splats <= kMostCasterSplats)
      return {residency_.placeOf(cloud).firstRecord, static_cast<std::uint32_t>(cloud.splats)};
    return {residency_.placeOf(cloud, SplatResidency::Part::Levels).firstRecord,
            store_.setOf(cloud).levels.pagesOf(1) * kSplatsPerPage};
  }

  [[nodiscard]] DrawBatch casterOf(std::uint32_t first, std::uint32_t count, int mapSide) const {
    return {.shader = &kSplatCasterShader,
            .tables = &points_.tables(),
            .form = DrawBatch::Form::QuadRun,
            .first = first,
            .count = count,
            .arguments = {first, first + count, mapSide}};
  }

  const CloudStore& store_;
  PointDrawable& points_;
  PointPlan& plan_;
  // The splats were last sorted along this axis, when the store had this revision.
  glm::vec3 sortedAxis_{0.0f};
  std::uint64_t sortedRevision_ = 0;
  std::uint64_t seenEdits_ = 0;
  SplatResidency residency_;
  SplatCut cut_;
  // Past the budget only the clouds in view are sorted. These have their places in the store's order.
  std::vector<std::uint32_t> shown_, sortedClouds_;
};

}  // namespace

DrawableKind splatKind() { return DrawableKind::of<SplatDrawable>("splats"); }

}  // namespace relief::render
