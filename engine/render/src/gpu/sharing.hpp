// What the renderers of one context have in common. Each thing lasts while any of them holds it.
#pragma once

#include <compare>
#include <memory>
#include <string>

namespace relief::render::gpu {

struct Context;

struct SharingKey {
  std::string kind;             // Things of one kind must be of one class.
  const void* owner = nullptr;  // The thing must keep this alive.
  int generation = 0;           // A context that has been restored shares nothing with its past.
  friend auto operator<=>(const SharingKey&, const SharingKey&) = default;
};

[[nodiscard]] std::weak_ptr<void>& sharedEntry(Context& context, SharingKey key);

// Returns the context's thing with that key. If there is none, it makes one from the arguments.
template <class Thing, class... Arguments>
[[nodiscard]] std::shared_ptr<Thing> sharedOn(Context& context, SharingKey key, Arguments&&... arguments) {
  std::weak_ptr<void>& entry = sharedEntry(context, std::move(key));
  if (const std::shared_ptr<void> known = entry.lock()) return std::static_pointer_cast<Thing>(known);
  auto made = std::make_shared<Thing>(std::forward<Arguments>(arguments)...);
  entry = made;
  return made;
}

}  // namespace relief::render::gpu
