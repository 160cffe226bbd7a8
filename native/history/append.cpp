#include "history/append.hpp"

#include <algorithm>
#include <thread>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "history/delta.hpp"
#include "history/pack.hpp"
#include "history/pack_reader.hpp"
#include "history/upkeep.hpp"

namespace cityvc {
namespace {

/// Copying a pack, or finding deltas for new objects, of this size takes some tens of milliseconds. More is
/// left to `repack`.
constexpr size_t most_bytes = size_t{6} << 20;
constexpr size_t most_replaced_entries = 4096;
/// A smaller gain is not worth copying a pack.
constexpr size_t least_saving = 4096;

/// A pack that new objects may be added to, with the pieces in it that they may be deltas of.
class BasePack {
 public:
  /// Of the small packs, the one with most of these pieces.
  static std::optional<BasePack> choose(const std::string& folder, std::span<const ObjectId> replaced) {
    std::optional<BasePack> best;
    size_t most_held = 0;
    for (const FolderItem& item : replaceable_packs(folder)) {
      const std::optional<PackFile> file = item.size <= most_bytes ? PackFile::open(item.name) : std::nullopt;
      if (!file) continue;
      const size_t held = std::ranges::count_if(
          replaced, [&](const ObjectId& id) { return std::ranges::binary_search(file->ids(), id); });
      if (held <= most_held) continue;
      most_held = held;
      best = BasePack(item, *file);
    }
    if (best) best->read_bases(replaced);
    return best;
  }

  const FolderItem& item() const { return item_; }

  /// Nothing unless a delta is much shorter than the object, and is seen to rebuild it.
  std::optional<PackEntry> delta_entry(const Object& object, const Deflater& deflate) const {
    if (object.type != ObjectType::blob) return std::nullopt;
    const ByteView bytes = object.bytes.view();
    for (const u32 index : similar_.most_like(sketch_of(bytes), 1)) {
      const Object& base = bases_[index];
      const std::string delta = make_delta(base.bytes.view(), bytes);
      if (delta.size() < bytes.size() * 3 / 4 &&
          same_bytes(apply_delta(base.bytes.view(), as_bytes(delta), bytes.size()).view(), bytes))
        return PackEntry{object.id, object.type, base.id, delta.size(), deflate(as_bytes(delta))};
    }
    return std::nullopt;
  }

 private:
  BasePack(FolderItem item, PackFile file) : item_(std::move(item)), file_(std::move(file)) {}

  void read_bases(std::span<const ObjectId> ids) {
    std::vector<std::optional<std::pair<Object, Sketch>>> read(ids.size());
    std::atomic<size_t> size = 0;
    run_in_batches(ids.size(), 1, [&](size_t i, size_t /*end*/) {
      std::optional<Buffer> piece =
          size <= most_bytes ? PieceReader(std::span(&file_, 1)).read(ids[i], longest_delta_chain - 1)
                             : std::nullopt;
      if (!piece) return;
      size += piece->size();
      const Object base = Object::make(ObjectType::blob, SharedBytes(std::move(*piece)));
      if (base.id == ids[i]) read[i].emplace(base, sketch_of(base.bytes.view()));
    });
    for (auto& base : read) {
      if (!base) continue;
      similar_.add(base->second, static_cast<u32>(bases_.size()));
      bases_.push_back(std::move(base->first));
    }
  }

  FolderItem item_;
  PackFile file_;
  std::vector<Object> bases_;
  SimilarityIndex similar_;
};

std::vector<PackEntry> entries_for(std::span<const Object> objects, const BasePack* bases) {
  // Each core takes the next object that is left, and sets up one compressor.
  std::vector<PackEntry> entries(objects.size());
  std::atomic<size_t> next = 0;
  run_in_batches(std::max(1U, std::thread::hardware_concurrency()), 1, [&](size_t /*core*/, size_t /*end*/) {
    const Deflater deflate(Deflater::fastest);
    for (size_t i = next++; i < entries.size(); i = next++) {
      std::optional<PackEntry> delta =
          bases != nullptr ? bases->delta_entry(objects[i], deflate) : std::nullopt;
      entries[i] = delta ? std::move(*delta) : PackEntry::whole(objects[i], deflate);
    }
  });
  return entries;
}

/// False if that gains little, the pack is damaged, or the disk has no room for its copy.
bool extend(const BasePack& bases, std::span<const Object> objects, const std::string& folder) {
  const std::vector<PackEntry> entries = entries_for(objects, &bases);
  size_t saving = 0;
  for (size_t i = 0; i < entries.size(); ++i) saving += objects[i].bytes.size() - entries[i].data_size;
  PackWriter pack;
  if (saving < least_saving || !pack.absorb(bases.item().name)) return false;
  pack.add(entries);
  std::string written;
  try {
    written = pack.write(folder);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::io) throw;
    return false;
  }
  remove_packs(folder, {bases.item()}, {written});
  return true;
}

}  // namespace

std::vector<ObjectId> replaced_pieces(const Repository& repository, std::span<const ObjectId> commits,
                                      const std::set<ObjectId>& kept) {
  std::vector<ObjectId> pieces;
  std::vector<ObjectId> trees;
  try {
    for (const ObjectId& commit : commits) trees.push_back(repository.commit(commit).tree);
    for (size_t i = 0; i < trees.size() && trees.size() + pieces.size() < most_replaced_entries; ++i) {
      for (const TreeEntry& entry : repository.tree(trees[i])) {
        if (!kept.contains(entry.id)) (entry.is_tree ? trees : pieces).push_back(entry.id);
      }
    }
  } catch (const Error&) {
    return pieces;
  }
  return pieces;
}

void append_objects(const Transaction& transaction, std::span<const Object> objects,
                    std::span<const ObjectId> replaced) {
  if (objects.empty()) return;
  const std::string folder = transaction.repository().path() + "objects/pack";
  size_t size = 0;
  for (const Object& object : objects) size += object.bytes.size();
  if (size <= most_bytes) {
    const std::optional<BasePack> bases = BasePack::choose(folder, replaced);
    if (bases && extend(*bases, objects, folder)) return;
  }
  PackWriter pack;
  pack.add(entries_for(objects, nullptr));
  pack.write(folder);
}

}  // namespace cityvc
