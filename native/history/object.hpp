#pragma once

// Git's objects, made in memory. libgit2's own SHA-1 detects collisions and is several times slower.

#include <array>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace cityvc {

struct ObjectId {
  std::array<u8, 20> bytes{};

  std::string hex() const;
  /// As shown to users.
  std::string abbreviated() const { return hex().substr(0, 8); }
  auto operator<=>(const ObjectId&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Numbered as in a pack.
enum class ObjectType : u8 { commit = 1, tree = 2, blob = 3, tag = 4 };

struct Object {
  ObjectId id;
  ObjectType type = ObjectType::blob;
  SharedBytes bytes;

  static Object make(ObjectType type, SharedBytes bytes);
  static Object make(ObjectType type, std::string_view text) {
    return make(type, SharedBytes::copy_of(as_bytes(text)));
  }
};

struct TreeEntry {
  std::string name;
  ObjectId id;
  bool is_tree = false;
};

/// The entries must be in git's order.
Object make_tree(std::span<const TreeEntry> entries);

ObjectId sha1(std::initializer_list<ByteView> pieces);
std::string to_hex(ByteView bytes);

}  // namespace cityvc
