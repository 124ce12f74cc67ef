#include "assets/font_face.hpp"

#include <ft2build.h>
// It must come after that.
#include <freetype/freetype.h>
#include <freetype/ftbitmap.h>
#include <freetype/ftmodapi.h>

#include <algorithm>
#include <cstdlib>
#include <relief/core/file.hpp>
#include <relief/render/tiles.hpp>
#include <span>

#include "relief_options.hpp"

// Only the web is sure to have a static FreeType, whose modules can be named one by one.
#if defined(__EMSCRIPTEN__) && !RELIEF_WITH_OTHER_FONTS
#define RELIEF_TRUETYPE_ONLY
extern "C" const FT_Module_Class tt_driver_class, sfnt_module_class, ft_smooth_renderer_class,
    ft_raster1_renderer_class;
#endif

namespace relief::render {
namespace {

int wholePixels(FT_Pos sixtyFourths) { return static_cast<int>((sixtyFourths + 32) >> 6); }

#ifdef RELIEF_TRUETYPE_ONLY
constexpr const char* kUnknownFont = "not a TrueType font, and RELIEF_WITH_OTHER_FONTS is off in this build";

void openLibrary(FT_Library& library) {
  static FT_MemoryRec_ memory{
      nullptr, [](FT_Memory, long size) { return std::malloc(size); },
      [](FT_Memory, void* block) { std::free(block); },
      [](FT_Memory, long, long size, void* block) { return std::realloc(block, size); }};
  FT_New_Library(&memory, &library);
  for (const FT_Module_Class* part :
       {&tt_driver_class, &sfnt_module_class, &ft_smooth_renderer_class, &ft_raster1_renderer_class})
    FT_Add_Module(library, part);
}
void closeLibrary(FT_Library library) { FT_Done_Library(library); }
#else
constexpr const char* kUnknownFont = "not a font that FreeType reads, or one that is cut short";

void openLibrary(FT_Library& library) { FT_Init_FreeType(&library); }
void closeLibrary(FT_Library library) { FT_Done_FreeType(library); }
#endif

}  // namespace

// A library for each face, so that scenes can load on any thread.
struct FontFace::State {
  State() { openLibrary(library); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { closeLibrary(library); }

  std::string bytes;
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  int size = 0;
  std::shared_ptr<void> shapingFont;
};

Result<FontFace> FontFace::open(const std::filesystem::path& file) {
  Result<std::string> bytes = readFile(file);
  if (!bytes) return fail(bytes.error());
  auto state = std::make_unique<State>();
  state->bytes = std::move(*bytes);
  const FT_Error error =
      FT_New_Memory_Face(state->library, reinterpret_cast<const FT_Byte*>(state->bytes.data()),
                         static_cast<FT_Long>(state->bytes.size()), 0, &state->face);
  if (error != 0) {
    return fail(ErrorCode::Malformed, file, "",
                error == FT_Err_Unknown_File_Format ? kUnknownFont : "the font is damaged or cut short");
  }
  if (FT_Select_Charmap(state->face, FT_ENCODING_UNICODE) != 0)
    return fail(ErrorCode::Unsupported, file, "", "the font has no table of Unicode letters");
  return FontFace(std::move(state));
}

FontFace::FontFace(std::unique_ptr<State> state) : state_(std::move(state)) {}
FontFace::FontFace(FontFace&&) noexcept = default;
FontFace& FontFace::operator=(FontFace&&) noexcept = default;
FontFace::~FontFace() = default;

std::size_t FontFace::bytes() const { return state_->bytes.size(); }
std::string_view FontFace::file() const { return state_->bytes; }
bool FontFace::isScalable() const { return FT_IS_SCALABLE(state_->face); }
std::shared_ptr<void>& FontFace::shapingFont() { return state_->shapingFont; }

// A font of bitmaps has only the sizes that it has, and gives the nearest.
void FontFace::setSize(int size) {
  if (std::exchange(state_->size, size) == size) return;
  FT_Face face = state_->face;
  const std::span sizes(face->available_sizes, face->num_fixed_sizes);
  if (FT_IS_SCALABLE(face) || sizes.empty()) {
    FT_Set_Pixel_Sizes(face, 0, size);
    return;
  }
  const auto nearest = std::ranges::min_element(
      sizes, {}, [&](const FT_Bitmap_Size& own) { return std::abs(wholePixels(own.y_ppem) - size); });
  FT_Select_Size(face, static_cast<FT_Int>(nearest - sizes.begin()));
}

std::uint32_t FontFace::glyphOf(char32_t letter) const { return FT_Get_Char_Index(state_->face, letter); }

int FontFace::advance(std::uint32_t glyph, int size) {
  setSize(size);
  const bool isLoaded = FT_Load_Glyph(state_->face, glyph, FT_LOAD_NO_AUTOHINT) == 0;
  return isLoaded ? wholePixels(state_->face->glyph->advance.x) : size / 2;
}

FontFace::Drawn FontFace::draw(std::uint32_t glyph, int size) {
  setSize(size);
  if (FT_Load_Glyph(state_->face, glyph, FT_LOAD_RENDER | FT_LOAD_NO_AUTOHINT) != 0) return {{}, {0, 0}};
  const FT_GlyphSlotRec& slot = *state_->face->glyph;
  Drawn drawn{{}, {slot.bitmap_left, -slot.bitmap_top}};
  FT_Bitmap grey;
  FT_Bitmap_Init(&grey);
  if (std::max(slot.bitmap.width, slot.bitmap.rows) <= kMaxTileImageSide &&
      FT_Bitmap_Convert(state_->library, &slot.bitmap, &grey, 1) == 0) {
    drawn.pixels = Pixels({grey.width, grey.rows}, kWhite);
    for (std::size_t i = 0; Color & color : drawn.pixels.data())
      color.a = static_cast<std::uint8_t>(grey.buffer[i++] * 255 / std::max(grey.num_grays - 1, 1));
  }
  FT_Bitmap_Done(state_->library, &grey);
  return drawn;
}

int FontFace::kerning(std::uint32_t first, std::uint32_t second, int size) {
  if (!FT_HAS_KERNING(state_->face)) return 0;
  setSize(size);
  FT_Vector shift{};
  FT_Get_Kerning(state_->face, first, second, FT_KERNING_UNFITTED, &shift);
  return wholePixels(shift.x);
}

FontFace::Lines FontFace::lines(int size) {
  setSize(size);
  const FT_Size_Metrics& metrics = state_->face->size->metrics;
  return {wholePixels(metrics.ascender), wholePixels(metrics.height)};
}

}  // namespace relief::render
