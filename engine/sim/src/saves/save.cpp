#include <algorithm>
#include <relief/sim/crowd.hpp>
#include <relief/sim/save.hpp>
#include <typeinfo>

#include "placement.hpp"
#include "saves/save_envelope.hpp"

namespace relief::sim {
namespace {

tl::unexpected<Error> faultOf(const SaveReader& in, const std::filesystem::path& file, std::string place) {
  if (!in.field().empty()) place += ", field " + in.field();
  return fail(ErrorCode::Malformed, file, std::move(place), in.fault());
}

}  // namespace

SaveFormat::SaveFormat() {
  add<Placed>("relief.node").add<Attached>("relief.collider").add<Character>("relief.character");
  add<Agent>("relief.agent").add<Random>("relief.random");
}

void SaveFormat::enter(Kind kind) {
  const auto repeats = [&](const Kind& known) {
    return (kind.type != nullptr && known.type == kind.type) ||
           (!kind.name.empty() && known.name == kind.name);
  };
  expect(std::ranges::none_of(kinds_, repeats), "RepeatedComponent",
         "a save's format has that name or that type already");
  kinds_.push_back(std::move(kind));
}

void SaveFormat::enterUpgrade(const void* type, std::uint32_t version, Read reader) {
  const auto kind = std::ranges::find(kinds_, type, &Kind::type);
  expect(kind != kinds_.end() && version < kind->version, "InvalidUpgrade",
         "an upgrade must lead from an older version to a component that was added before it");
  kind->upgrades.emplace(
      std::ranges::lower_bound(kind->upgrades, version, {}, &std::pair<std::uint32_t, Read>::first), version,
      std::move(reader));
}

SaveFormat& SaveFormat::retire(std::string name) {
  enter({.name = std::move(name)});
  return *this;
}

// The order of the pools is part of the hash, so they are written in it.
Result<void> SaveFormat::writeComponents(const Entities& entities, SaveWriter& out) const {
  for (const auto& pool : entities.pools_) {
    const auto kind = std::ranges::find(kinds_, pool->type, &Kind::type);
    if (const Entities::AnyPool& unnamed = *pool; kind == kinds_.end())
      return fail(ErrorCode::InvalidArgument, "", typeid(unnamed).name(),
                  "this component cannot be saved until SaveFormat::add names it");
    if (kind->write == nullptr) continue;
    out.putText(kind->name);
    out.put(kind->version).putCount(2 * (pool->owners.size() - pool->gaps));
    kind->write(entities, out);
  }
  return {};
}

Result<std::string> SaveFormat::write(const Simulation& simulation, std::string_view note) const {
  SaveWriter out;
  out.putText(note);
  out.put(simulation.tick_)
      .put(simulation.random)
      .putIds(simulation.entities.ids_)
      .putAll(simulation.owners_);
  simulation.transforms.save(out);
  simulation.colliders.save(out);
  return writeComponents(simulation.entities, out).map([&] { return sealSave(out.bytes); });
}

Result<void> SaveFormat::readComponent(Entities& entities, SaveReader& in,
                                       const std::filesystem::path& file) const {
  const std::string_view name = in.takeText();
  const auto version = in.take<std::uint32_t>();
  if (!in.ok()) return faultOf(in, file, "the components");
  const std::string place = "component \"" + std::string(name) + "\", version " + std::to_string(version);
  const auto kind = std::ranges::find(kinds_, name, &Kind::name);
  if (kind == kinds_.end() || (kind->read && version > kind->version))
    return fail(ErrorCode::Unsupported, file, place,
                kind == kinds_.end() ? "this game has no such component; the save is of a newer game or of "
                                       "another, or SaveFormat::retire must name it"
                                     : "this game reads up to version " + std::to_string(kind->version) +
                                           "; the save is newer");
  // The versions before that of an upgrade, and after the last, only had fewer fields.
  const auto upgrade =
      std::ranges::lower_bound(kind->upgrades, version, {}, &std::pair<std::uint32_t, Read>::first);
  if (kind->read) {
    (upgrade != kind->upgrades.end() ? upgrade->second : kind->read)(entities, in);
  } else {
    in.skip();
  }
  return in.ok() ? Result<void>() : faultOf(in, file, place);
}

Result<Simulation> SaveFormat::read(std::string_view bytes, const std::filesystem::path& file) const {
  const Result<std::string_view> values = unsealSave(bytes, file);
  if (!values) return fail(values.error());
  SaveReader in(*values);
  Simulation simulation;
  in.skip();
  in.get(simulation.tick_).get(simulation.random).getIds(simulation.entities.ids_).getAll(simulation.owners_);
  if (!in.ok()) return faultOf(in, file, "the entities");
  if (simulation.transforms.load(in); !in.ok()) return faultOf(in, file, "the transforms");
  if (simulation.colliders.load(in); !in.ok()) return faultOf(in, file, "the colliders");
  while (!in.isSpent()) {
    if (const Result<void> done = readComponent(simulation.entities, in, file); !done)
      return fail(done.error());
  }
  return simulation;
}

Result<std::string> SaveFormat::noteOf(std::string_view bytes, const std::filesystem::path& file) {
  return unsealSave(bytes, file).and_then([&](std::string_view values) -> Result<std::string> {
    SaveReader in(values);
    const std::string_view note = in.takeText();
    if (!in.ok()) return faultOf(in, file, "the note");
    return std::string(note);
  });
}

}  // namespace relief::sim
