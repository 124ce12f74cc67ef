// Relief's page. relief.js calls its functions, in place of a game's loop, so that a frame can be timed.
#include <emscripten.h>

#include <relief/game/app.hpp>

#include "../lit_workload.hpp"
#include "../point_workload.hpp"
#include "../workload.hpp"
#include "scenes.hpp"

namespace relief::bench {
namespace {

// It moves on by itself, as the workload of the program that times it does.
struct Play {
  std::function<void()> advance, draw;
};

game::App* theApp = nullptr;
Play thePlay;

Play sprites() {
  const auto workload = std::make_shared<Workload>(movingSprites(kWebSprites, true));
  const render::TileGrid grid{.cellPixels = kCell};
  render::Camera camera = grid.artCamera();
  camera.center = grid.cellToWorld(grid.pixelsToCells(kPicture / 2));
  const auto scene = std::make_shared<render::Scene>(render::SceneSettings{
      .background = kBackground, .blending = render::Blending::Gamma, .pixelsPerUnit = camera.pixelsPerUnit});
  std::vector<render::ImageId> images;
  for (const Image& image : workload->images)
    images.push_back(orThrow(scene->addImage(workload->sheet, image.whole)));
  return {[=] { workload->advance(); },
          [=] {
            // The loop reads locals, as those of the peers do.
            render::Scene& into = *scene;
            const std::span<const render::ImageId> ids = images;
            into.clearSubmitted();
            for (const Actor& actor : workload->actors)
              into.submit({.image = ids[actor.image], .position = actor.position()});
            orThrow(theApp->renderer().draw(*scene, theApp->view(camera)));
          }};
}

Play town() {
  const auto workload = std::make_shared<LitWorkload>(peopledTown());
  const auto scene = std::make_shared<render::Scene>();
  workload->addTo(*scene);
  return {[=] { workload->advance(); },
          [=] {
            scene->clearSubmitted();
            for (const render::Brush& brush : workload->moving) scene->submitBrush(brush);
            orThrow(theApp->renderer().draw(*scene, theApp->view(workload->camera)));
          }};
}

Play splats() {
  const auto workload = std::make_shared<PointWorkload>(splatField(kWebSplats));
  return {[=] { workload->advance(); },
          [=] { orThrow(theApp->renderer().draw(workload->scene, theApp->view(workload->camera))); }};
}

}  // namespace

extern "C" {
EMSCRIPTEN_KEEPALIVE void benchOpen(int scene) { thePlay = std::array{&sprites, &town, &splats}.at(scene)(); }
EMSCRIPTEN_KEEPALIVE void benchAdvance() { thePlay.advance(); }
EMSCRIPTEN_KEEPALIVE void benchDraw() {
  thePlay.draw();
  theApp->renderer().present();
}
}

}  // namespace relief::bench

int main() {
  relief::game::App app({.size = relief::bench::kPicture});
  relief::bench::theApp = &app;
  if (!app.frame()) return app.status();
  EM_ASM(window.reliefIsReady = true);
  for (;;) emscripten_sleep(1'000'000);
}
