#include "text/shaper.hpp"

#include <algorithm>

#include "relief_options.hpp"

#if RELIEF_WITH_SHAPING
#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>
#endif

namespace relief::render {
namespace {

void shapePlainly(const ShapingRun& run, FontFace& face, std::vector<ShapedGlyph>& glyphs) {
  const std::size_t start = glyphs.size();
  for (std::uint32_t i = run.first; i < run.end; ++i) {
    if (isInvisible(run.text[i])) continue;
    const std::uint32_t glyph = face.glyphOf(run.text[i]);
    if (glyphs.size() > start && !run.isRightToLeft)
      glyphs.back().spacing = 64 * face.kerning(glyphs.back().glyph, glyph, run.size);
    glyphs.push_back({glyph, i});
  }
}

}  // namespace

bool isInvisible(char32_t point) {
  const auto within = [point](char32_t first, char32_t last) { return point >= first && point <= last; };
  return point < ' ' || within(0x7f, 0x9f) || point == 0xad || point == 0x61c || within(0x200b, 0x200f) ||
         within(0x2028, 0x202e) || within(0x2060, 0x206f) || within(0xfe00, 0xfe0f) || point == 0xfeff;
}

#if RELIEF_WITH_SHAPING
namespace {

hb_font_t* shapingFontOf(FontFace& face) {
  std::shared_ptr<void>& kept = face.shapingFont();
  if (!kept) {
    hb_blob_t* blob =
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
        hb_blob_create(face.file().data(), face.bytes(), HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* tables = hb_face_create(blob, 0);
    kept = std::shared_ptr<hb_font_t>(hb_font_create(tables), hb_font_destroy);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
  }
  return static_cast<hb_font_t*>(kept.get());
}

}  // namespace

int analyseParagraph(std::span<const char32_t> text, TextDirection direction, std::span<std::int8_t> levels,
                     std::span<std::uint32_t> scripts) {
  constexpr char32_t kFirstRightToLeft = 0x590;
  // Spaces, signs and marks take the script before them, and at the start the first that comes.
  std::uint32_t script = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), text[i]);
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
      if (script == 0) std::ranges::fill(scripts.first(i), own);
      script = own;
    }
    scripts[i] = script;
  }
  std::ranges::fill(levels, 0);
  if (direction != TextDirection::RightToLeft &&
      std::ranges::all_of(text, [](char32_t point) { return point < kFirstRightToLeft; }))
    return 0;
  const std::vector<FriBidiChar> points(text.begin(), text.end());
  const auto count = static_cast<FriBidiStrIndex>(text.size());
  std::vector<FriBidiCharType> types(count);
  std::vector<FriBidiBracketType> brackets(count);
  fribidi_get_bidi_types(points.data(), count, types.data());
  fribidi_get_bracket_types(points.data(), count, types.data(), brackets.data());
  constexpr std::array<FriBidiParType, 3> kBases{FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL};
  FriBidiParType base = kBases.at(static_cast<std::size_t>(direction));
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &base, levels.data()) == 0)
    std::ranges::fill(levels, 0);
  return base == FRIBIDI_PAR_RTL ? 1 : 0;
}

void shape(const ShapingRun& run, FontFace& face, std::vector<ShapedGlyph>& glyphs) {
  hb_font_t* font = shapingFontOf(face);
  // HarfBuzz reads only TrueType and OpenType, and scales even a font that has just a few sizes.
  if (!face.isScalable() || hb_face_get_glyph_count(hb_font_get_face(font)) == 0) {
    shapePlainly(run, face, glyphs);
    return;
  }
  hb_font_set_scale(font, 64 * run.size, 64 * run.size);
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> owner(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_t* buffer = owner.get();
  // HarfBuzz would give the cluster of an invisible first character, and so its look, to the next.
  auto first = run.first;
  while (first < run.end && isInvisible(run.text[first])) ++first;
  hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(run.text.data()),
                      static_cast<int>(run.text.size()), first, static_cast<int>(run.end - first));
  hb_buffer_set_direction(buffer, run.isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script != 0 ? static_cast<hb_script_t>(run.script) : HB_SCRIPT_LATIN);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_MONOTONE_CHARACTERS);
  hb_shape(font, buffer, nullptr, 0);
  if (run.isRightToLeft) hb_buffer_reverse(buffer);
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned i = 0; i < count; ++i) {
    const char32_t point = run.text[infos[i].cluster];
    if (isInvisible(point) && (point < 0xa0 || infos[i].codepoint == 0)) continue;
    const hb_position_t advance = positions[i].x_advance;
    glyphs.push_back({infos[i].codepoint,
                      infos[i].cluster,
                      advance != 0 ? advance - hb_font_get_glyph_h_advance(font, infos[i].codepoint) : 0,
                      advance == 0,
                      {positions[i].x_offset, -positions[i].y_offset}});
  }
}
#else
int analyseParagraph(std::span<const char32_t> /*text*/, TextDirection /*direction*/,
                     std::span<std::int8_t> levels, std::span<std::uint32_t> scripts) {
  std::ranges::fill(levels, 0);
  std::ranges::fill(scripts, 0);
  return 0;
}

void shape(const ShapingRun& run, FontFace& face, std::vector<ShapedGlyph>& glyphs) {
  shapePlainly(run, face, glyphs);
}
#endif

}  // namespace relief::render
