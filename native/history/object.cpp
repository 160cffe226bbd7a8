#include "history/object.hpp"

#include <fmt/format.h>
#include <nettle/sha1.h>

namespace cityvc {

std::string to_hex(ByteView bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string ObjectId::hex() const { return to_hex(bytes); }

ObjectId sha1(std::initializer_list<ByteView> pieces) {
  sha1_ctx state{};
  sha1_init(&state);
  for (const ByteView piece : pieces) {
    if (!piece.empty()) sha1_update(&state, piece.size(), piece.data());
  }
  ObjectId id;
  sha1_digest(&state, id.bytes.size(), id.bytes.data());
  return id;
}

Object Object::make(ObjectType type, SharedBytes bytes) {
  constexpr std::array names{"", "commit", "tree", "blob", "tag"};
  const std::string header = fmt::format("{} {}{}", names.at(static_cast<size_t>(type)), bytes.size(), '\0');
  return {sha1({as_bytes(header), bytes.view()}), type, std::move(bytes)};
}

Object make_tree(std::span<const TreeEntry> entries) {
  std::string text;
  for (const TreeEntry& entry : entries) {
    text.append(entry.is_tree ? "40000 " : "100644 ")
        .append(entry.name)
        .append(1, '\0')
        .append(as_text(entry.id.bytes));
  }
  return Object::make(ObjectType::tree, text);
}

}  // namespace cityvc
