// Prints the RMS level of the start of each sound file, in thousandths, for the left and the right.
#include <cmath>
#include <cstdio>
#include <relief/game/app.hpp>

using namespace relief;

int main(int argc, char** argv) {
  constexpr int kFrames = 2000;
  for (int i = 1; i < argc; ++i) {
    game::Audio audio(game::AudioOutput::Memory);
    audio.play(game::orExit(audio.load(argv[i])));
    glm::vec2 power(0);
    for (const glm::vec2 frame : audio.mix(kFrames)) power += frame * frame / static_cast<float>(kFrames);
    std::printf("%.0f %.0f\n", 1000 * std::sqrt(power.x), 1000 * std::sqrt(power.y));
  }
}
