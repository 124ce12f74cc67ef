#include "bake.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <relief/core/detail/input_files.hpp>
#include <relief/game/headless.hpp>
#include <relief/game/model_file.hpp>
#include <relief/render/gpu/renderer.hpp>
#include <relief/render/image_file.hpp>

#include <utility>

#include "baked_sheet.hpp"

namespace relief::cli {
namespace {

constexpr int kLargestFrame = 8192;
constexpr double kMostFrames = 65535;  // A sheet holds no more.

// One frame to draw. The model is turned so that the view from above shows what the sheet's view would, so
// heights are depths, and normals are those of the picture.
struct Pose {
  std::string name;
  render::Figure figure;
};

glm::mat4 viewFromWorld(const std::string& view) {
  using enum render::ProjectionMode;
  const render::ProjectionMode square = view == "side" ? SideView : TopDown;
  const render::Camera camera{.mode = view == "iso" ? Iso : square};
  const glm::mat4 matrix = camera.view({2, 2}).value().projection.matrix;
  const glm::vec3 right = glm::normalize(glm::vec3(glm::row(matrix, 0)));
  const glm::vec3 up = glm::normalize(glm::vec3(glm::row(matrix, 1)));
  return {glm::transpose(glm::mat3(right, up, glm::cross(right, up)))};
}

// The angle is anticlockwise from screen right, as render::FacingSet reads it.
std::string nameOfFacing(double degrees) {
  constexpr std::array kCompass{"e", "ne", "n", "nw", "w", "sw", "s", "se"};
  degrees = std::fmod(std::round((degrees + 360) * 100) / 100, 360);
  return std::fmod(degrees, 45) == 0 ? kCompass.at(static_cast<std::size_t>(degrees / 45))
                                     : fmt::format("{:g}deg", degrees);
}

class Baker {
 public:
  explicit Baker(const BakeArguments& arguments)
      : arguments_(arguments),
        sheet_{.view = arguments.view,
               .directions = arguments.directions,
               .pixelsPerUnit = arguments.pixelsPerUnit,
               .frameSeconds = 1 / arguments.fps} {}

  Result<void> plan() {
    return game::loadModel(arguments_.model, scene_)
        .and_then([this](render::ModelId id) {
          // The sheet is lit where it is used, so the model's own lights are left out.
          render::Model model = scene_.model(id);
          for (render::ModelNode& node : model.nodes) node.light.reset();
          solid_ = scene_.addModel(withoutBlending(model));
          return listPoses(scene_.addModel(std::move(model)));
        })
        .and_then([this] { return measure(); });
  }

  Result<void> drawAll(render::Renderer& renderer) {
    for (const Pose& pose : poses_) {
      fmt::print(stderr, "\rbaking {}: frame {} of {}", arguments_.model.string(), sheet_.frames.size() + 1,
                 poses_.size());
      if (const Result<void> drawn = draw(pose, renderer, sheet_.frames.emplace_back()); !drawn) {
        fmt::print(stderr, "\n");
        return refuse(drawn.error().message(), drawn.error().code());
      }
    }
    fmt::print(stderr, "\n");
    return sheet_.write(arguments_.out).map([this] {
      fmt::print("{}: {} frame{} of {}x{}\n", arguments_.out.string(), poses_.size(),
                 poses_.size() == 1 ? "" : "s", sheet_.frameSize.x, sheet_.frameSize.y);
    });
  }

 private:
  [[nodiscard]] Result<void> refuse(const std::string& cause, ErrorCode code = ErrorCode::Unsupported) const {
    return fail(code, arguments_.model, "", cause);
  }

  // Normals and depths are those of the nearest surface, however faint it is.
  render::Model withoutBlending(render::Model model) {
    for (std::vector<render::ModelPart>& parts : model.meshes) {
      for (render::ModelPart& part : parts) {
        part.finish.color.a = 255;
        render::Material material = scene_.assets().material(part.finish.material);
        if (material.alpha != render::AlphaMode::Blend) continue;
        material.alpha = render::AlphaMode::Cutout;
        material.cutoff = 0.5f / 255;
        part.finish.material = scene_.addMaterial(material);
      }
    }
    return model;
  }

  // Each direction has its rest pose, and then the frames of the animation.
  Result<void> listPoses(render::ModelId id) {
    const render::Model& model = scene_.model(id);
    const std::optional<std::uint32_t> found = model.animation(arguments_.animation.value_or(""));
    const std::uint32_t animation = found.value_or(0);
    if (arguments_.animation && !found) {
      std::vector<std::string> names;
      names.reserve(model.animations.size());
      for (const render::ModelAnimation& known : model.animations) names.push_back('"' + known.name + '"');
      return refuse(fmt::format(R"(it has no animation named "{}"; it has {})", *arguments_.animation,
                                names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))),
                    ErrorCode::InvalidArgument);
    }
    const double count = arguments_.animation
                             ? std::max(std::round(model.animations[animation].seconds * arguments_.fps), 1.0)
                             : 0;
    if ((count + 1) * arguments_.directions > kMostFrames)
      return refuse(fmt::format("a sheet has at most {} frames; lower --fps or --directions", kMostFrames));
    const glm::mat4 view = viewFromWorld(arguments_.view);
    const double unturned = -90 - glm::degrees(std::atan2(view[1].x, view[0].x));  // A model faces -y.
    for (int direction = 0; direction < arguments_.directions; ++direction) {
      const double degrees = 360.0 * direction / arguments_.directions;
      const std::string facing = nameOfFacing(unturned + degrees);
      render::Figure figure{id, glm::rotate(view, static_cast<float>(glm::radians(degrees)), {0, 0, 1})};
      if (arguments_.animation != "rest")
        sheet_.tags.push_back({"rest_" + facing, poses_.size(), poses_.size()});
      poses_.push_back({"rest_" + facing, figure});
      if (!arguments_.animation) continue;
      const BakedSheet::Tag tag{*arguments_.animation + "_" + facing, poses_.size(),
                                poses_.size() + static_cast<std::size_t>(count) - 1};
      sheet_.tags.push_back(tag);
      if (direction == 0) sheet_.tags.push_back({*arguments_.animation, tag.from, tag.to});
      for (int frame = 0; frame < static_cast<int>(count); ++frame) {
        figure.playing = {{animation, frame / arguments_.fps}};
        poses_.push_back({fmt::format("{}#{}", tag.name, frame), figure});
      }
    }
    return {};
  }

  // All frames have one size, with the model's origin on a corner of the pixels.
  Result<void> measure() {
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    figure_ = scene_.addFigure(poses_.front().figure);
    for (const Pose& pose : poses_) {
      scene_.updateFigure(figure_, pose.figure);
      low = glm::min(low, glm::dvec3(scene_.boundsOf(figure_).min));
      high = glm::max(high, glm::dvec3(scene_.boundsOf(figure_).max));
    }
    if (!(glm::distance(low, high) > 0) || low.x > high.x)
      return refuse("it has nothing to draw", ErrorCode::Malformed);
    const glm::dvec2 first = glm::floor(glm::min(glm::dvec2(low), 0.0) * arguments_.pixelsPerUnit) - 1.0;
    const glm::dvec2 end = glm::ceil(glm::max(glm::dvec2(high), 0.0) * arguments_.pixelsPerUnit) + 1.0;
    const glm::dvec2 size = end - first;
    const double shrink = std::min(kLargestFrame / std::max(size.x, size.y),
                                   std::sqrt(static_cast<double>(render::kMaxImagePixels) /
                                             (size.x * size.y * static_cast<double>(poses_.size()))));
    if (shrink < 1) {
      return refuse(
          fmt::format("each of its {} frames would be {}x{} pixels, which is too large; give "
                      "--pixels-per-unit {:.2g} or less",
                      poses_.size(), size.x, size.y, 0.9 * shrink * arguments_.pixelsPerUnit));
    }
    sheet_.frameSize = size;
    sheet_.pivot = {-first.x, end.y};
    const double margin = (0.01 * (high.z - low.z)) + (1 / arguments_.pixelsPerUnit);
    sheet_.depthRange = {low.z - margin, high.z + margin};
    const render::Camera camera{.mode = render::ProjectionMode::TopDown,
                                .center = {(first + end) / (2 * arguments_.pixelsPerUnit), 0},
                                .pixelsPerUnit = static_cast<float>(arguments_.pixelsPerUnit)};
    return camera.view(sheet_.frameSize).map([this](const render::View& view) { view_ = view; });
  }

  void show(const render::Figure& figure) {
    scene_.removeFigure(std::exchange(figure_, scene_.addFigure(figure)));
  }

  // With `side` at -1 the model is mirrored in depth, so that its far side is seen.
  Result<void> drawDepths(render::Figure figure, float side, render::Renderer& renderer, Pixels& depths) {
    constexpr int kPixelsPerBand = 1 << 20;
    figure.worldFromModel = glm::scale(glm::mat4(1), {1, 1, side}) * figure.worldFromModel;
    scene_.updateFigure(figure_, figure);
    const glm::ivec2 size = sheet_.frameSize;
    depths = Pixels(size);
    for (int top = 0, rows = kPixelsPerBand / size.x; top < size.y; top += rows) {
      const auto picks =
          renderer.pick(scene_, view_, PixelRect{{0, top}, {size.x, std::min(rows, size.y - top)}});
      if (!picks) return fail(picks.error());
      std::ranges::transform(*picks, &depths.at(0, top), [&](const std::optional<render::Pick>& pick) {
        const double share = pick ? ((side * pick->point.z) - sheet_.depthRange.x) /
                                        (sheet_.depthRange.y - sheet_.depthRange.x)
                                  : 0;
        const auto value = static_cast<unsigned>(std::lround(std::clamp(share, 0.0, 1.0) * 65535));
        return Color{static_cast<std::uint8_t>(value >> 8U), static_cast<std::uint8_t>(value), 0, 255};
      });
    }
    return {};
  }

  Result<void> capture(render::Renderer& renderer, std::optional<Color> ambient, render::Show show,
                       Pixels& picture) {
    scene_.setEnvironment({.ambient = ambient});
    renderer.setShow(show);
    return renderer.capture(scene_, view_).map([&](Pixels&& pixels) { picture = std::move(pixels); });
  }

  // What shows in the dark is emitted. What light adds nothing to is unlit, and keeps no colour besides.
  Result<void> drawEmission(render::Renderer& renderer, BakedFrame& frame) {
    Pixels dark;
    Pixels lit;
    if (auto drawn = capture(renderer, kBlack, render::Show::Picture, dark); !drawn) return drawn;
    if (std::ranges::all_of(dark.data(), [](Color texel) { return texel.r + texel.g + texel.b == 0; }))
      return {};
    return capture(renderer, kWhite, render::Show::Picture, lit).map([&] {
      for (std::size_t i = 0; Color & texel : frame.images[BakedFrame::kColor].data()) {
        if (lit.data()[i] == dark.data()[i]) texel = {0, 0, 0, texel.a};
        ++i;
      }
      frame.images[BakedFrame::kEmissive] = std::move(dark);
    });
  }

  Result<void> draw(const Pose& pose, render::Renderer& renderer, BakedFrame& frame) {
    frame.name = pose.name;
    auto& images = frame.images;
    show(pose.figure);
    render::Figure solid = pose.figure;
    solid.model = solid_;
    return capture(renderer, std::nullopt, render::Show::Picture, images[BakedFrame::kColor])
        .and_then([&] { return drawEmission(renderer, frame); })
        .and_then([&] {
          show(solid);
          return capture(renderer, kWhite, render::Show::Normal, images[BakedFrame::kNormal]);
        })
        .and_then([&] { return drawDepths(solid, 1, renderer, images[BakedFrame::kDepth]); })
        .and_then([&] { return drawDepths(solid, -1, renderer, images[BakedFrame::kBackDepth]); })
        .map([&] { frame.trim(); });
  }

  const BakeArguments& arguments_;
  render::Scene scene_{{.background = kTransparent}};
  render::ModelId solid_{};
  render::FigureId figure_;
  render::View view_;
  std::vector<Pose> poses_;
  BakedSheet sheet_;
};

}  // namespace

Result<void> bake(const BakeArguments& arguments) {
  const detail::InputFiles inputs;
  Baker baker(arguments);
  if (auto planned = baker.plan(); !planned) return planned;
  for (std::size_t image = 0; image <= BakedFrame::kImages; ++image) {
    auto allowed = inputs.checkOutput(image < BakedFrame::kImages ? BakedSheet::fileOf(arguments.out, image)
                                                                  : arguments.out);
    if (!allowed) return allowed;
  }
  const auto context = game::Headless::create(arguments.glPath);
  if (!context) return fail(context.error());
  return render::Renderer::create(context->device()).and_then([&](render::Renderer&& renderer) {
    return baker.drawAll(renderer);
  });
}

}  // namespace relief::cli
