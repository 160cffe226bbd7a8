// From a version's tree to its file. The tree may come from anyone, so its size and depth are bounded.

#include <algorithm>
#include <future>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "history/heights.hpp"
#include "history/layout.hpp"
#include "history/pack_reader.hpp"
#include "history/snapshot.hpp"

namespace cityvc {
namespace {

/// We write at most 4 levels below a part, and fewer pieces than this for the largest file.
constexpr size_t deepest_tree = 8;
constexpr size_t most_entries = size_t{1} << 21;
constexpr size_t pieces_per_batch = 8;

std::string label_of(const Commit& version) { return "version " + version.id.abbreviated(); }

[[noreturn]] void fail_damaged(const Commit& version, std::string_view cause) {
  fail(ErrorCode::damaged,
       "{}: is damaged in this history: {}. Use another version, or another copy of the history",
       label_of(version), cause);
}

ObjectId root_entry(const Repository& repository, const Commit& version, std::string_view name) {
  const std::vector<TreeEntry> root = repository.tree(version.tree);
  const auto found = std::ranges::find(root, name, &TreeEntry::name);
  if (found == root.end())
    fail(ErrorCode::invalid, "{}: was not made by cityvc: it has no {}", label_of(version), name);
  return found->id;
}

/// Pieces that one thread reads.
struct Batch {
  bool heights = false;
  std::vector<ObjectId> ids;
  std::promise<void> appended;
};

class Restorer {
 public:
  Restorer(const Repository& repository, const Commit& version)
      : repository_(repository), version_(version), manifest_(read_manifest(repository, version)) {}

  SharedBytes restore() {
    if (manifest_.size > max_file_size) fail_damaged(version_, "it claims more than 1 GiB");
    if (manifest_.size > 0) list(root_entry(repository_, version_, parts_folder), 0);
    file_.reserve(manifest_.size);
    run_in_batches(batches_.size(), 1, [&](size_t index, size_t /*end*/) {
      try {
        const std::vector<SharedBytes> pieces = read(batches_[index]);
        // Batches start in order, so the one before is under way or done.
        if (index > 0) batches_[index - 1].appended.get_future().get();
        for (const SharedBytes& piece : pieces) append(piece.view());
        batches_[index].appended.set_value();
      } catch (...) {
        failed_ = true;
        batches_[index].appended.set_exception(std::current_exception());
        throw;
      }
    });
    if (checksum_.hex() != manifest_.sha256) fail_damaged(version_, "it fails its checksum");
    return SharedBytes(std::move(file_));
  }

 private:
  void list(const ObjectId& tree, size_t depth) {
    for (const TreeEntry& entry : repository_.tree(tree)) {
      if (++entries_ > most_entries || depth > deepest_tree) fail_damaged(version_, "it has too many pieces");
      if (entry.is_tree && entry.name.ends_with(heights_suffix)) {
        const std::vector<TreeEntry> tiles = repository_.tree(entry.id);
        entries_ += tiles.size();
        batches_.push_back({true});
        for (const TreeEntry& tile : tiles) batches_.back().ids.push_back(tile.id);
      } else if (entry.is_tree) {
        list(entry.id, depth + 1);
      } else {
        if (batches_.empty() || batches_.back().heights || batches_.back().ids.size() == pieces_per_batch)
          batches_.emplace_back();
        batches_.back().ids.push_back(entry.id);
      }
    }
  }

  std::vector<SharedBytes> read(const Batch& batch) const {
    if (failed_) return {};
    const PieceReader packed(packs_);
    std::optional<ObjectStore> store;
    std::vector<SharedBytes> pieces;
    // Flat ground takes fewer bytes in the file than in its tiles.
    const size_t room = batch.heights ? size_t{4} << 20 : manifest_.size;
    size_t size = 0;
    for (const ObjectId& id : batch.ids) {
      if (std::optional<Buffer> piece = packed.read(id)) {
        pieces.emplace_back(std::move(*piece));
      } else {
        if (!store) store = repository_.objects();
        pieces.push_back(store->read(id).bytes);
      }
      size += pieces.back().size();
      if (size > room) fail_damaged(version_, "it is longer than its manifest says");
    }
    if (!batch.heights) return pieces;
    try {
      return {SharedBytes(Heights::from_tiles(pieces).encode())};
    } catch (const Error& error) {
      fail_damaged(version_, error.what());
    }
  }

  void append(ByteView piece) {
    if (piece.size() > manifest_.size - file_.size())
      fail_damaged(version_, "it is longer than its manifest says");
    checksum_.add(piece);
    file_.append(piece);
  }

  const Repository& repository_;
  const Commit& version_;
  Manifest manifest_;
  std::vector<PackFile> packs_ = open_packs(repository_.path() + "objects/pack");
  std::vector<Batch> batches_;
  size_t entries_ = 0;
  std::atomic<bool> failed_ = false;
  FileChecksum checksum_;
  Buffer file_;
};

}  // namespace

Manifest read_manifest(const Repository& repository, const Commit& version) {
  return Manifest::parse(repository.text(root_entry(repository, version, Manifest::file_name)),
                         label_of(version));
}

RequiredContent read_needs(const Repository& repository, const Commit& version) {
  read_manifest(repository, version);  // Refuses a later store format.
  return parse_needs(repository.text(root_entry(repository, version, needs_file_name)), label_of(version));
}

SharedBytes read_version(const Repository& repository, const Commit& version) {
  return Restorer(repository, version).restore();
}

}  // namespace cityvc
