// Sprite meshes, ribbons and the trails of particles. The ArtMeshDrawable draws their items.
#include "drawables/art_meshes/art_shaper.hpp"
#include "drawables/bends/bend_store.hpp"
#include "drawables/bends/ribbon_cutter.hpp"
#include "drawables/bends/trails.hpp"
#include "drawables/drawable_list.hpp"
#include "drawables/points/point_drawable.hpp"
#include "scene/scene_data.hpp"

namespace relief::render {
namespace {

// A ribbon is ordered among translucent things in segments of at most so many units.
constexpr float kLongestSegment = 1;
constexpr float kUncut = std::numeric_limits<float>::max();

glm::dmat4x3 movedTo(glm::dvec3 position) {
  glm::dmat4x3 matrix(1);
  matrix[3] = position;
  return matrix;
}

float widestOf(std::span<const RibbonPoint> points) {
  return std::ranges::max(points, {}, &RibbonPoint::width).width;
}

Bounds boundsOfRibbon(std::span<const RibbonPoint> points) {
  Bounds bounds;
  for (const RibbonPoint& point : points) bounds.add(point.position);
  return bounds.grown(widestOf(points));
}

FacedPlace viewerOf(const ViewConstants& view) {
  return view.perspective ? FacedPlace(view.origin, 1) : FacedPlace(-view.frame.axis, 0);
}

class BendDrawable final : public Drawable {
 public:
  explicit BendDrawable(const Setup& setup)
      : Drawable(setup),
        store_(scene_.stores.get<BendStore>()),
        quads_(setup.others.get<QuadDrawable>()),
        shaper_(scene_.atlas, setup.others),
        meshes_(shaper_.meshes()),
        obstacles_(setup.obstacles) {}

  static void declare(Glsl& /*glsl*/) {}

  void cull(VisibleSet& visible) override {
    inView_ = 0;
    const auto isShown = [&](const Thing& thing) { return !scene_.isMaskedOut(thing, visible.view.mask); };
    for (const BendStore::SpriteMesh& mesh : store_.meshes) {
      if (!isShown(mesh.tag)) continue;
      ArtFinish finish = finishOf(mesh);
      finish.forward = mesh.sprite.forward;
      finish.hasFadedCorners = std::ranges::any_of(
          cornersOf(mesh), [](const SpriteVertex& corner) { return corner.color.a < 255; });
      forEachPiece(mesh, quads_.artViews(),
                   [&](const ShapedArt& art) { inView_ += shaper_.add(art, finish, visible) ? 1 : 0; });
    }
    for (const BendStore::Strip& strip : store_.ribbons) {
      if (isShown(strip.tag)) addRibbon(strip, visible);
    }
    for (const std::uint32_t index : scene_.emitters.order()) {
      if (isShown(scene_.emitters.all().idOf<EmitterId>(index))) addTrails(index, visible);
    }
  }

  void measureSubmitted(CasterSurvey& survey) override {
    for (const BendStore::SpriteMesh& mesh : store_.meshes) {
      forEachPiece(mesh, quads_.casterArtViews(), [&](const ShapedArt& art) {
        survey.addSubmitted(shaper_.measure(art, survey), finishOf(mesh).casts());
      });
    }
    for (const BendStore::Strip& strip : store_.ribbons) {
      if (strip.ribbon.castsShadows || strip.ribbon.lighting != Lighting::Unlit)
        survey.addSubmitted(boundsOfRibbon(pointsOf(strip)), finishOf(strip).casts());
    }
  }

  void addCasters(const CasterQuery& query, std::vector<DrawBatch>& batches) override {
    if (!query.submitted) return;
    for (const BendStore::SpriteMesh& mesh : store_.meshes) {
      if (!finishOf(mesh).casts()) continue;
      forEachPiece(mesh, quads_.casterArtViews(),
                   [&](const ShapedArt& art) { shaper_.addCaster(art, finishOf(mesh).casterLook(), query); });
    }
    // A ribbon stands for something round, so it turns to the light as it does to the viewer.
    const FacedPlace light =
        query.sunDirection ? FacedPlace(-*query.sunDirection, 0) : FacedPlace(query.origin, 1);
    for (const BendStore::Strip& strip : store_.ribbons) {
      const std::span<const RibbonPoint> points = pointsOf(strip);
      if (!finishOf(strip).casts() || !query.wants(boundsOfRibbon(points))) continue;
      const AtlasPiece& piece = scene_.atlas.image(strip.ribbon.image);
      if (piece.size.x == 0) continue;
      casters_.clear();
      cutter_.cut(points, strip.ribbon, piece, light, kUncut, casters_);
      meshes_.addCaster({movedTo(points.front().position), points.front().position, piece.first,
                         finishOf(strip).casterLook()},
                        casters_, query);
    }
    shaper_.endCasters(batches);
  }

  void listVariants(VariantSet& variants) override {
    const auto list = [&](EffectId effect, Sampling sampling) {
      shaper_.list(Shape::Card, effect, true, variants);
      variants.hasFilteredArt = variants.hasFilteredArt || sampling == Sampling::Filtered;
    };
    for (const BendStore::SpriteMesh& mesh : store_.meshes) list(mesh.sprite.effect, mesh.sprite.sampling);
    for (const BendStore::Strip& strip : store_.ribbons) list(strip.ribbon.effect, strip.ribbon.sampling);
    for (const std::uint32_t index : scene_.emitters.order()) {
      if (const Emitter& emitter = scene_.emitters.all()[index].settings(); emitter.trail)
        list(EffectId::None, emitter.sampling);
    }
  }

  void count(FrameStats& stats) const override { stats.sprites += inView_; }

 private:
  [[nodiscard]] ArtFinish finishOf(const BendStore::SpriteMesh& mesh) const {
    return ArtFinish::of(mesh.sprite, mesh.tag, scene_.effectTraits);
  }
  [[nodiscard]] ArtFinish finishOf(const BendStore::Strip& strip) const {
    return ArtFinish::of(strip.ribbon, strip.tag, scene_.effectTraits);
  }
  [[nodiscard]] std::span<const SpriteVertex> cornersOf(const BendStore::SpriteMesh& mesh) const {
    return std::span(store_.corners).subspan(mesh.first, mesh.end - mesh.first);
  }
  [[nodiscard]] std::span<const RibbonPoint> pointsOf(const BendStore::Strip& strip) const {
    return std::span(store_.points).subspan(strip.first, strip.end - strip.first);
  }

  template <class Visit>
  void forEachPiece(const BendStore::SpriteMesh& mesh, std::span<const Surface> artViews, Visit visit) {
    Sprite sprite = mesh.sprite;
    sprite.shape = sprite.shape == Shape::Flat ? Shape::Flat : Shape::Card;
    const float cosine = std::cos(sprite.rotation);
    const float sine = std::sin(sprite.rotation);
    const glm::mat2 artFromOwn =
        glm::mat2(cosine, sine, -sine, cosine) * glm::mat2(sprite.scale.x, 0, 0, sprite.scale.y);
    const AtlasPiece& image = scene_.atlas.image(sprite.image);
    for (std::uint32_t i = 0, index = image.first; i < image.count;
         ++i, index = scene_.atlas.piece(index).next) {
      const AtlasPiece& piece = scene_.atlas.piece(index);
      corners_.clear();
      for (const auto& [position, uv, color] : cornersOf(mesh))
        corners_.push_back({artFromOwn * position,
                            uv * piece.imageSize - piece.origin,
                            {color.r, color.g, color.b, color.a}});
      ShapedArt art = shaper_.shapeOf(sprite, index, {flipMatrix({}, sprite.scale), {}}, artViews);
      art.snaps = false;
      art.triangles = corners_;
      visit(art);
    }
  }

  // Adds an item for the triangles from `first` to `end`, whose places count from `origin`.
  void addSegments(std::uint32_t record, std::uint32_t first, std::uint32_t end, glm::dvec3 origin,
                   bool liesFlat, const ArtFinish& finish, VisibleSet& visible) {
    Bounds box;
    hull_.clear();
    for (const ArtTriangle& triangle : std::span(meshes_.triangles()).subspan(first, end - first)) {
      for (const glm::dvec3 place : {triangle.placeA, triangle.placeB, triangle.placeC})
        box.add(hull_.emplace_back(origin + place));
    }
    const bool isLevel = liesFlat && box.size().z < 1e-4;
    const double height = visible.view.frame.axis.z > 0 ? -box.low.z : box.low.z;
    const std::uint8_t layers = end - first > 2 ? DrawItem::kTwoLayers : 0;
    meshes_.addItem({.record = record, .starts = {first, first, first, end}, .layers = layers}, finish, hull_,
                    box.middle(), isLevel, {0, 0, isLevel ? planeKey(finish.layer, height) : 0}, visible);
  }

  void addRibbon(const BendStore::Strip& strip, VisibleSet& visible) {
    const std::span<const RibbonPoint> points = pointsOf(strip);
    const Ribbon& ribbon = strip.ribbon;
    if (!Region::seenBy(visible.view).touches(boundsOfRibbon(points))) return;
    const AtlasPiece& piece = scene_.atlas.image(ribbon.image);
    ArtFinish finish = finishOf(strip);
    finish.hasFadedCorners =
        std::ranges::any_of(points, [](const RibbonPoint& point) { return point.color.a < 255; });
    ArtRecord record{.facing = -visible.view.frame.axis,
                     .piece = piece.first,
                     .flags = ArtRecord::kHoldsEdges,
                     .spread = ribbon.liesFlat ? 0 : widestOf(points)};
    record.place(movedTo(points.front().position), visible.view.origin);
    const std::uint32_t index = meshes_.addRecord(record, finish);
    const std::uint32_t first = meshes_.triangleCount();
    cutter_.cut(points, ribbon, piece, viewerOf(visible.view), kLongestSegment, meshes_.triangles());
    for (std::uint32_t segment = first; segment < meshes_.triangleCount(); segment += 2)
      addSegments(index, segment, segment + 2, points.front().position, ribbon.liesFlat, finish, visible);
  }

  // A trail is short, and is ordered as a whole.
  void addTrails(std::uint32_t index, VisibleSet& visible) {
    const EmitterState& state = scene_.emitters.all()[index];
    const Emitter& emitter = state.settings();
    if (!emitter.trail ||
        !extentInView(state.bounds().grown(state.drawnRadius(1) * (1 + emitter.trail->width)), visible.view))
      return;
    const auto tinted = [](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a * b / 255); };
    const Color own = emitter.trail->color;
    PointGroup lit{};
    describeLight(emitter, lit);
    const ArtFinish finish{.color = {tinted(own.r, lit.color.r), tinted(own.g, lit.color.g),
                                     tinted(own.b, lit.color.b), tinted(own.a, lit.color.a)},
                           .lightFlags = static_cast<std::uint8_t>(lit.flags),
                           .additive = emitter.blend == Blend::Add,
                           .filtered = emitter.sampling == Sampling::Filtered,
                           .layer = emitter.layer,
                           .tie = tieKey(0, TieClass::Particle),
                           .pick = {scene_.emitters.all().idOf<EmitterId>(index)},
                           .hasFadedCorners = true};
    const AtlasPiece& piece = scene_.atlas.image(emitter.trail->image);
    const auto add = [&](std::span<const RibbonPoint> points) {
      ArtRecord record{.facing = -visible.view.frame.axis,
                       .piece = piece.first,
                       .flags = ArtRecord::kHoldsEdges,
                       .spread = points.back().width};
      record.place(movedTo(points.front().position), visible.view.origin);
      const std::uint32_t first = meshes_.triangleCount();
      cutter_.cut(points, {}, piece, viewerOf(visible.view), kUncut, meshes_.triangles());
      if (meshes_.triangleCount() > first)
        addSegments(meshes_.addRecord(record, finish), first, meshes_.triangleCount(),
                    points.front().position, false, finish, visible);
    };
    forEachTrail(state, scene_.emitters.lead(), obstacles_, std::cref(add));
  }

  const BendStore& store_;
  QuadDrawable& quads_;
  ArtShaper shaper_;
  ArtMeshDrawable& meshes_;
  Scenery* obstacles_;
  RibbonCutter cutter_;
  std::vector<ArtCorner> corners_;
  std::vector<glm::dvec3> hull_;
  std::vector<ArtTriangle> casters_;
  int inView_ = 0;
};

}  // namespace

DrawableKind bendKind() { return DrawableKind::of<BendDrawable>("bends"); }

}  // namespace relief::render
