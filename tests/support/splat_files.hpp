// Writes splats in each format that the engine reads.
#pragma once

#include <map>
#include <relief/render/splats.hpp>
#include <string>

namespace relief::test {

// `format` is as in a PLY header. The properties are in an unusual order, among others.
std::string plyOf(const render::SplatSet& set, const std::string& format);
// With the colour ranges of later versions if the set has harmonics.
std::string compressedPlyOf(const render::SplatSet& set);
std::string bareSplatsOf(const render::SplatSet& set);
// `claimed` is the count in the header, if that is not the set's.
std::string spzOf(const render::SplatSet& set, int version, std::uint32_t claimed = 0);

using NamedFiles = std::map<std::string, std::string>;
NamedFiles sogOf(const render::SplatSet& set, int version);
std::string zipOf(const NamedFiles& files, const std::string& folder = "");

}  // namespace relief::test
