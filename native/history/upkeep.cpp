#include "history/upkeep.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "history/delta.hpp"
#include "history/pack.hpp"

namespace cityvc {
namespace {

/// A pack is built in memory, so none grows much past this.
constexpr u64 full_pack = u64{128} << 20;
constexpr size_t most_small_packs = 16;

Files loose_objects(const std::string& objects) {
  Files loose;
  for (const FolderItem& folder : list_folder(objects)) {
    if (folder.name.size() != 2) continue;
    for (const FolderItem& item : list_folder(objects + "/" + folder.name)) {
      if (item.name.size() != 2 * sizeof(ObjectId) - 2) continue;
      loose.push_back({fmt::format("{}/{}/{}", objects, folder.name, item.name), item.size});
    }
  }
  return loose;
}

u64 total_size(std::span<const FolderItem> files) {
  u64 total = 0;
  for (const FolderItem& file : files) total += file.size;
  return total;
}

void remove_unfinished(const std::string& folder) {
  for (const FolderItem& item : list_folder(folder)) {
    if (is_unfinished_file(item.name)) remove_path(folder + "/" + item.name);
  }
}

/// Writes objects, in the order given, into as many packs as they fill.
class Repacker {
 public:
  explicit Repacker(const ObjectStore& store) : store_(store) {}

  /// Returns the packs written.
  std::set<std::string> run(std::span<const ObjectId> ids) {
    while (!ids.empty()) {
      std::vector<Job> jobs;
      for (size_t bytes = 0; !ids.empty() && bytes < batch_bytes; ids = ids.subspan(1)) {
        bytes += jobs.emplace_back(plan(ids.front())).object.bytes.size();
      }
      store(jobs);
      if (ids.empty() || pack_.size() >= full_pack) finish_pack();
    }
    return written_;
  }

 private:
  static constexpr size_t batch_bytes = size_t{4} << 20;
  static constexpr size_t bases_tried = 3;
  /// The smallest level does about 10 MB a second, so it is spent on the newest objects only.
  static constexpr size_t bytes_at_smallest = size_t{16} << 20;

  struct Member {
    ObjectId id;
    u32 chain = 0;
  };
  struct Job {
    Object object;
    std::optional<ObjectId> base;
    std::string delta;
  };

  Job plan(const ObjectId& id) {
    Job job{store_.read_verified(id)};
    const ByteView bytes = job.object.bytes.view();
    const Sketch sketch = sketch_of(bytes);
    // A delta has the type of its base.
    SimilarityIndex& similar = similar_[job.object.type];
    u32 chain = 0;
    for (const u32 candidate : similar.most_like(sketch, bases_tried)) {
      const Member& base = members_[candidate];
      if (base.chain == longest_delta_chain) continue;
      std::string delta = make_delta(store_.read(base.id).bytes.view(), bytes);
      if (delta.size() >= (job.base ? job.delta.size() : bytes.size() * 7 / 8)) continue;
      job.base = base.id;
      job.delta = std::move(delta);
      chain = base.chain + 1;
    }
    similar.add(sketch, static_cast<u32>(members_.size()));
    members_.push_back({id, chain});
    return job;
  }

  static PackEntry smallest_entry(const Job& job, const Deflater& deflate) {
    if (!job.base) return PackEntry::whole(job.object, deflate);
    PackEntry delta{job.object.id, job.object.type, job.base, job.delta.size(), deflate(as_bytes(job.delta))};
    if (job.delta.size() < job.object.bytes.size() / 16) return delta;
    PackEntry whole = PackEntry::whole(job.object, deflate);
    return whole.deflated.size() <= delta.deflated.size() ? whole : delta;
  }

  void store(const std::vector<Job>& jobs) {
    const int level =
        written_.empty() && pack_.size() < bytes_at_smallest ? Deflater::smallest : Deflater::thorough;
    std::vector<PackEntry> entries(jobs.size());
    run_in_batches(jobs.size(), 32, [&](size_t first, size_t end) {
      const Deflater deflate(level);
      for (size_t i = first; i < end; ++i) entries[i] = smallest_entry(jobs[i], deflate);
    });
    pack_.add(entries);
  }

  void finish_pack() {
    const std::string stem = std::exchange(pack_, {}).write(store_.folder() + "/pack");
    // The old copies are about to go, so libgit2 reads back what we wrote.
    const ObjectStore written = ObjectStore::of_pack(stem + ".idx");
    try {
      for (const Member& member : members_) written.read_verified(member.id);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::damaged) remove_path(stem + ".idx");
      throw;
    }
    written_.insert(stem);
    members_.clear();
    similar_.clear();
  }

  const ObjectStore& store_;
  PackWriter pack_;
  std::vector<Member> members_;
  std::map<ObjectType, SimilarityIndex> similar_;
  std::set<std::string> written_;
};

}  // namespace

Files replaceable_packs(const std::string& folder) {
  std::map<std::string, u64> sizes;
  for (const FolderItem& item : list_folder(folder)) sizes[folder + "/" + item.name] = item.size;
  Files packs;
  for (const auto& [path, size] : sizes) {
    const std::string stem = path.substr(0, path.rfind('.'));
    if (path.ends_with(".idx") && sizes.contains(stem + ".pack") && !sizes.contains(stem + ".keep")) {
      packs.push_back({stem, size + sizes.at(stem + ".pack")});
    }
  }
  std::ranges::stable_sort(packs, std::greater(), &FolderItem::size);
  return packs;
}

void remove_packs(const std::string& folder, const Files& packs, const std::set<std::string>& written) {
  remove_path(folder + "/multi-pack-index");
  for (const FolderItem& pack : packs) {
    if (written.contains(pack.name)) continue;
    // The index goes first: git ignores a pack without one.
    for (const char* extension : {".idx", ".pack", ".rev", ".bitmap", ".mtimes"})
      remove_path(pack.name + extension);
  }
}

void tidy_packs(const Transaction& transaction) {
  const std::string folder = transaction.repository().path() + "objects/pack";
  remove_unfinished(folder);
  Files packs = replaceable_packs(folder);
  std::erase_if(packs, [](const FolderItem& pack) { return pack.size >= full_pack / 2; });
  if (packs.size() < most_small_packs) return;
  // A pack that outweighs all smaller ones together stays, so each byte is copied only a few times in its
  // life.
  while (packs.size() > most_small_packs / 2 && packs.front().size > total_size(std::span(packs).subspan(1)))
    packs.erase(packs.begin());

  PackWriter joined;
  Files absorbed;
  for (const FolderItem& pack : packs) {
    if (joined.size() + pack.size <= full_pack && joined.absorb(pack.name)) absorbed.push_back(pack);
  }
  try {
    if (absorbed.size() > 1) remove_packs(folder, absorbed, {joined.write(folder)});
  } catch (const Error& error) {
    // A disk with no room for the joined pack may still have room for the player's new version.
    if (error.code() != ErrorCode::io) throw;
  }
}

Repacked repack(const Transaction& transaction, const std::set<ObjectId>& dropped) {
  const std::string objects = transaction.repository().path() + "objects";
  const std::string folder = objects + "/pack";
  remove_unfinished(folder);
  // Listed before the objects are, so that nothing that git adds meanwhile is removed.
  const Files packs = replaceable_packs(folder);
  const Files loose = loose_objects(objects);
  Repacked result{0, total_size(packs) + total_size(loose)};
  std::set<std::string> written;
  {
    const ObjectStore store(objects);
    std::vector<ObjectId> ids = store.all();
    std::erase_if(ids, [&](const ObjectId& id) { return dropped.contains(id); });
    result.objects = ids.size();
    written = Repacker(store).run(ids);
  }
  remove_packs(folder, packs, written);
  for (const FolderItem& object : loose) remove_path(object.name);
  result.bytes_after = total_size(replaceable_packs(folder));
  return result;
}

}  // namespace cityvc
