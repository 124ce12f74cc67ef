// For the engine's own use. It turns plain data into bytes that mean the same on every system, and back.
// docs/saves.md describes them.
#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <relief/core/handle.hpp>
#include <relief/sim/detail/plain_data.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace relief::sim {

// Calls visit(part) on each part of an array, a value of GLM or a struct.
template <class T, class Visit>
void forEachPart(T& value, Visit visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (detail::kIsArray<Plain>) {
    for (auto& element : value) visit(element);
  } else if constexpr (std::is_same_v<Plain, glm::quat> || std::is_same_v<Plain, glm::dquat>) {
    for (auto* part : {&value.w, &value.x, &value.y, &value.z}) visit(*part);
  } else if constexpr (detail::GlmValue<Plain>) {
    for (typename Plain::length_type i = 0; i < Plain::length(); ++i) visit(value[i]);
  } else if constexpr (detail::PlainStruct<Plain>) {
    detail::forEachField(value, visit);
  } else {
    static_cast<void>(detail::NotPlainData<Plain>{});
  }
}

template <class T>
std::size_t partCountOf(const T& value) {
  std::size_t count = 0;
  forEachPart(value, [&](const auto&) { ++count; });
  return count;
}

class SaveWriter {
 public:
  template <class T>
  SaveWriter& put(const T& value) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      putReal(value);
    } else if constexpr (detail::AssetId<T>) {
      static_cast<void>(detail::NotForSaving<T>{});
    } else if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_same_v<T, char>) {
      putWhole(static_cast<unsigned char>(value), false);
    } else if constexpr (std::is_integral_v<T>) {
      putWhole(static_cast<std::uint64_t>(value), std::is_signed_v<T> && value < T{});
    } else if constexpr (detail::kIsOptional<T>) {
      putCount(value ? 1 : 0);
      if (value) put(*value);
    } else {
      putCount(partCountOf(value));
      forEachPart(value, [this](const auto& part) { this->put(part); });
    }
    return *this;
  }

  template <class T>
  SaveWriter& putAll(const std::vector<T>& values) {
    putCount(values.size());
    for (const T& value : values) put(value);
    return *this;
  }

  template <class Tag>
  SaveWriter& putIds(const HandlePool<Tag>& ids) {
    return putAll(ids.generations()).putAll(ids.freed());
  }

  // Starts a group of that many values.
  void putCount(std::size_t count);
  void putText(std::string_view text);

  std::string bytes;

 private:
  void putWhole(std::uint64_t bits, bool isNegative);
  void putReal(float value);
  void putReal(double value);
};

// After the first fault it reads nothing more, and every count is 0.
class SaveReader {
 public:
  explicit SaveReader(std::string_view bytes) : rest_(bytes) {}

  // Parts at the end of `value` that the save lacks stay as they are.
  template <class T>
  SaveReader& get(T& value) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      getReal(value);
    } else if constexpr (detail::AssetId<T>) {
      static_cast<void>(detail::NotForSaving<T>{});
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(take<std::underlying_type_t<T>>());
    } else if constexpr (std::is_same_v<T, char>) {
      value = static_cast<char>(take<unsigned char>());
    } else if constexpr (std::is_integral_v<T>) {
      value = static_cast<T>(takeWhole(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    } else if constexpr (detail::kIsOptional<T>) {
      value.reset();
      if (takeCount(1) == 1) get(value.emplace());
    } else {
      const std::size_t count = takeCount(partCountOf(value));
      std::size_t number = 0;
      forEachPart(value, [&](auto& part) {
        if (number++ < count && ok() && !this->get(part).ok()) noteField(number);
      });
    }
    return *this;
  }

  template <class T>
  [[nodiscard]] T take() {
    T value{};
    get(value);
    return value;
  }

  template <class T>
  SaveReader& getAll(std::vector<T>& values) {
    values.clear();
    for (std::size_t left = takeCount(); left > 0 && ok(); --left) values.push_back(take<T>());
    return *this;
  }

  template <class Tag>
  SaveReader& getIds(HandlePool<Tag>& ids) {
    std::vector<std::uint32_t> generations;
    std::vector<std::uint32_t> freed;
    getAll(generations).getAll(freed);
    require(ids.restore(std::move(generations), std::move(freed)), "its ids contradict each other");
    return *this;
  }

  [[nodiscard]] std::size_t takeCount(std::size_t most = std::numeric_limits<std::size_t>::max());
  [[nodiscard]] std::string_view takeText();
  // Passes over one value of any kind.
  void skip();

  // Records a fault unless `holds`. Returns ok().
  bool require(bool holds, std::string_view cause);
  [[nodiscard]] bool ok() const { return fault_.empty(); }
  [[nodiscard]] bool isSpent() const { return rest_.empty(); }
  [[nodiscard]] const std::string& fault() const { return fault_; }
  // Returns the numbers of the fields in which the fault lies, such as "2.1", or nothing.
  [[nodiscard]] const std::string& field() const { return field_; }

 private:
  [[nodiscard]] std::uint64_t takeWhole(std::int64_t least, std::uint64_t most);
  void getReal(float& value);
  void getReal(double& value);
  void noteField(std::size_t number);

  struct Token;
  [[nodiscard]] Token takeToken();
  bool requireKind(bool holds, const Token& found, std::string_view wanted);

  std::string_view rest_;
  std::string fault_, field_;
};

}  // namespace relief::sim
