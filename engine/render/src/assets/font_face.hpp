// One font file, through FreeType.
#pragma once

#include <memory>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>

namespace relief::render {

// Lengths are in pixels, at a size of so many pixels to the em.
class FontFace {
 public:
  struct Drawn {
    Pixels pixels;      // They are white. A space has none.
    glm::ivec2 corner;  // This is its top left, from the pen on the baseline, with y down.
  };
  struct Lines {
    int ascent, height;
  };

  [[nodiscard]] static Result<FontFace> open(const std::filesystem::path& file);
  FontFace(FontFace&&) noexcept;
  FontFace& operator=(FontFace&&) noexcept;
  ~FontFace();

  // Returns the size of the font's file, which stays in memory.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::string_view file() const;
  [[nodiscard]] bool isScalable() const;
  // The shaper keeps its own view of the file here.
  [[nodiscard]] std::shared_ptr<void>& shapingFont();
  // 0, which is the font's box, if it has none.
  [[nodiscard]] std::uint32_t glyphOf(char32_t letter) const;
  [[nodiscard]] int advance(std::uint32_t glyph, int size);
  [[nodiscard]] Drawn draw(std::uint32_t glyph, int size);
  [[nodiscard]] int kerning(std::uint32_t first, std::uint32_t second, int size);
  [[nodiscard]] Lines lines(int size);

 private:
  struct State;
  explicit FontFace(std::unique_ptr<State> state);
  void setSize(int size);

  std::unique_ptr<State> state_;
};

}  // namespace relief::render
