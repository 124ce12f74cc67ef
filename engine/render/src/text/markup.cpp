#include <charconv>
#include <relief/render/text.hpp>

namespace relief::render {
namespace {

// Puts the value between the marks of a bidirectional isolate, and leaves out what could end that early.
std::string isolated(std::string_view value) {
  std::string text;
  for (const char byte : value) {
    text += (byte >= '\n' && byte <= '\r') || (byte >= '\x1c' && byte <= '\x1e') ? ' ' : byte;
    for (const std::string_view mark :
         // NOLINTNEXTLINE(misc-misleading-bidirectional)
         {"\u2066", "\u2067", "\u2068", "\u2069", "\u2028", "\u2029", "\xc2\x85"}) {
      if (text.ends_with(mark)) text.resize(text.size() - mark.size());
    }
  }
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  return "\u2068" + text + "\u2069";
}

TextRun overlaid(const TextRun& outer, const TextRun& inner) {
  return {"", inner.color || inner.image ? inner.color : outer.color, inner.font ? inner.font : outer.font,
          inner.size ? inner.size : outer.size, inner.image};
}

}  // namespace

Result<std::vector<TextRun>> Markup::parse(std::string_view text,
                                           std::initializer_list<std::string_view> values) const {
  std::vector<TextRun> open(1);
  std::vector<TextRun> runs(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto refuse = [&](std::string cause) {
      return fail(ErrorCode::Malformed, "", "byte " + std::to_string(at), std::move(cause));
    };
    const char sign = text[at];
    const bool isSign = sign == '[' || sign == '{';
    if (!isSign || text.substr(at + 1).starts_with(sign)) {
      runs.back().text += sign;
      at += isSign ? 1 : 0;
      continue;
    }
    const std::size_t end = text.find(sign == '[' ? ']' : '}', at);
    if (end == std::string_view::npos)
      return refuse(std::string("this ") + sign + " is never closed; double it to show it");
    const std::string_view name = text.substr(at + 1, end - at - 1);
    if (sign == '{') {
      std::size_t index = values.size();
      if (std::from_chars(name.data(), name.data() + name.size(), index).ptr != name.data() + name.size() ||
          index >= values.size())
        return refuse("there is no value {" + std::string(name) + "}");
      runs.back().text += isolated(values.begin()[index]);
    } else if (const auto look = looks.find(name); look != looks.end()) {
      (look->second.image ? runs : open).push_back(overlaid(open.back(), look->second));
    } else if (name == "/" && open.size() > 1) {
      open.pop_back();
    } else {
      return refuse(name == "/" ? "this [/] has nothing to end"
                                : "no look is called [" + std::string(name) + "]");
    }
    if (sign == '[') runs.push_back(open.back());
    at = end;
  }
  std::erase_if(runs, [](const TextRun& run) { return run.text.empty() && !run.image; });
  return runs;
}

}  // namespace relief::render
