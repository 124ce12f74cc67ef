// What is written over the picture: the errand, what people say, the controls and any news.
#pragma once

#include <relief/render/scene.hpp>

#include "instant.hpp"

namespace relief::sandbox {

// A key, and what it does.
using Hint = std::pair<std::string_view, std::string_view>;

class Hud {
 public:
  [[nodiscard]] static Result<Hud> load(render::Scene& scene);

  void showPlay(render::Scene& scene, const render::View& view, const Instant& now) const;
  void showHints(render::Scene& scene, const render::View& view, std::span<const Hint> hints) const;
  void showNews(render::Scene& scene, const render::View& view, std::string_view news) const;

 private:
  struct Page;

  [[nodiscard]] Page pageOf(render::Scene& scene, const render::View& view) const;
  void showErrand(Page& page, const Instant& now) const;
  void showSpeech(Page& page, const Instant& now) const;

  render::FontId font_{};
  render::NineSlice panel_, bubble_, key_;
};

}  // namespace relief::sandbox
