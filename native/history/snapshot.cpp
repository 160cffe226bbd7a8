// From a file to its tree. The way back is in restore.cpp.

#include "history/snapshot.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "history/heights.hpp"
#include "history/layout.hpp"
#include "history/pieces.hpp"
#include "sections/citizens.hpp"
#include "sections/paths.hpp"
#include "sections/terrain.hpp"
#include "sections/vehicles.hpp"

namespace cityvc {
namespace {

/// A tree lists every piece, and is stored again when one changes. Longer lists are split into groups.
constexpr size_t longest_list = 256;
/// Smaller pieces are shared more often, but each costs about 60 bytes, and they compress worse.
constexpr size_t usual_piece = size_t{32} << 10;
constexpr std::array churning_sections{PathSection::tag, CitizenSection::tag, VehicleSection::tag};

/// A stretch of the file, with the objects that store it. Its root is the last.
struct Part {
  std::string name;
  ByteView bytes;
  /// Changes all over, whenever time passes.
  bool churns = false;
  std::vector<Object> objects;
};

TreeEntry entry_for(const Object& object, std::string_view name = {}) {
  return {std::string(name), object.id, object.type == ObjectType::tree};
}

/// Starts each name with its position, so that git's order is the file's.
Object numbered_tree(std::vector<TreeEntry> entries) {
  const size_t digits = std::max<size_t>(2, std::to_string(entries.size()).size());
  for (size_t i = 0; i < entries.size(); ++i)
    entries[i].name = fmt::format("{:0{}}{}", i, digits, entries[i].name);
  return make_tree(entries);
}

/// The pieces as blobs, then the trees over them.
std::vector<Object> store_pieces(const std::vector<SharedBytes>& pieces) {
  std::vector<Object> objects;
  std::vector<TreeEntry> list;
  list.reserve(pieces.size());
  for (const SharedBytes& piece : pieces)
    list.push_back(entry_for(objects.emplace_back(Object::make(ObjectType::blob, piece))));
  while (list.size() > longest_list) {
    // Groups too end where the content says: after one id in 64.
    std::vector<TreeEntry> groups;
    std::vector<TreeEntry> group;
    for (const TreeEntry& entry : list) {
      group.push_back(entry);
      if ((group.size() >= 8 && entry.id.bytes[0] < 4) || group.size() == longest_list ||
          &entry == &list.back()) {
        groups.push_back(entry_for(objects.emplace_back(numbered_tree(std::exchange(group, {})))));
      }
    }
    list = std::move(groups);
  }
  if (list.size() > 1) objects.push_back(numbered_tree(std::move(list)));
  return objects;
}

void store_bytes(const SharedBytes& file, Part& part) {
  std::vector<SharedBytes> pieces;
  // A piece that is a whole section makes the best delta.
  const bool evenly = part.churns || part.bytes.size() <= largest_piece;
  for (const ByteView piece : evenly ? cut_evenly(part.bytes) : cut_into_pieces(part.bytes, usual_piece))
    pieces.push_back(file.share(piece));
  part.objects = store_pieces(pieces);
}

/// Tags come from the file, and a tree's names must be safe on any system.
std::string safe_name(std::string_view tag) {
  std::string name(tag.substr(0, 40));
  std::erase_if(name, [](char letter) { return (letter | 0x20) < 'a' || (letter | 0x20) > 'z'; });
  return name;
}

/// What could be made of a file. Each may be missing, and the file is stored all the same.
struct Contents {
  std::optional<Package> package;
  std::optional<City> city;
  std::optional<Heights> heights;

  void read(const SharedBytes& file, const std::string& label) {
    try {
      package = Package::parse(file, label);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported) throw;
      return;
    }
    try {
      city.emplace(file, label);
    } catch (const Error&) {
      return;  // An asset, or an unknown stream. If it is damage, the checksums will say so.
    }
  }

  void read_heights() {
    if (!city) return;
    const auto terrain = std::ranges::find(city->spans(), TerrainSection::tag, &SectionSpan::tag);
    if (terrain != city->spans().end() && !terrain->opening.empty()) heights = Heights::decode(terrain->body);
  }

  /// Only starts are taken from the parsers, so the parts cover the file whatever those say.
  std::vector<Part> parts(ByteView file) const {
    std::map<const u8*, Part> starts{{file.data(), {package ? "index" : "file"}}};
    if (package) {
      for (const Entry& entry : package->entries) {
        const bool is_city = &entry == package->city_data();
        if (is_city || starts.size() < longest_list)
          starts[entry.bytes.view().data()] = {is_city ? "city" : "entry"};
      }
    }
    if (city) {
      for (const SectionSpan& span : city->spans()) {
        const bool churns = std::ranges::count(churning_sections, span.tag) > 0;
        if (!span.opening.empty()) starts[span.opening.data()] = {safe_name(span.tag), {}, churns};
      }
    }
    if (heights) {
      starts[heights->source().data()] = {"Terrain"};
      starts.try_emplace(std::to_address(heights->source().end()), Part{std::string(TerrainSection::tag)});
    }
    std::vector<Part> found;
    for (auto start = starts.begin(); start != starts.end(); ++start) {
      const u8* end =
          std::next(start) == starts.end() ? std::to_address(file.end()) : std::next(start)->first;
      start->second.bytes = {start->first, end};
      if (start->first != end) found.push_back(std::move(start->second));
    }
    return found;
  }
};

/// Makes one snapshot. Each step is a task, so that hashing, decoding and cutting share the cores.
class Builder {
 public:
  Builder(const SharedBytes& file, const std::string& label, Damage damage)
      : file_(file), label_(label), damage_(damage) {}

  Snapshot build() {
    checked([&] { contents_.read(file_, label_); });
    run_parallel({[&] { contents_.read_heights(); },
                  [&] { snapshot_.manifest.sha256 = FileChecksum().add(file_.view()).hex(); }});

    parts_ = contents_.parts(file_.view());
    const Task verify = [&] {
      if (contents_.package) checked([&] { contents_.package->verify(label_); });
    };
    std::vector<Task> tasks{verify, [&] { describe(); }};
    Part* terrain = nullptr;
    bool tiles_are_exact = false;
    for (Part& part : parts_) {
      if (contents_.heights && part.bytes.data() == contents_.heights->source().data()) {
        terrain = &part;
        tasks.insert(tasks.begin() + 2,
                     {[&] { tiles_are_exact = same_bytes(contents_.heights->encode().view(), part.bytes); },
                      [&] { part.objects = store_pieces(contents_.heights->tiles()); }});
      } else {
        tasks.emplace_back([&] { store_bytes(file_, part); });
      }
    }
    run_parallel(tasks);
    if (terrain != nullptr && tiles_are_exact) terrain->name += heights_suffix;
    if (terrain != nullptr && !tiles_are_exact) store_bytes(file_, *terrain);
    make_root();
    return std::move(snapshot_);
  }

 private:
  void checked(const Task& check) {
    try {
      check();
    } catch (const Error& error) {
      if (damage_ == Damage::refuse)
        fail(error.code(), "{}. To store it as it is, add --force", error.what());
      // The path is private to this computer.
      std::string_view cause = error.what();
      if (cause.starts_with(label_ + ": ")) cause.remove_prefix(label_.size() + 2);
      snapshot_.manifest.damage = cause.substr(0, cause.rfind(". "));
    }
  }

  void describe() {
    snapshot_.manifest.size = file_.size();
    if (!contents_.package) return;
    snapshot_.manifest.name = package_title(*contents_.package);
    if (contents_.city) snapshot_.manifest.city = facts_of(*contents_.city);
    snapshot_.city = contents_.city;
    if (contents_.city) snapshot_.prefabs = placed_prefabs(*contents_.city);
    needs_ = required_content(*contents_.package, snapshot_.prefabs);
  }

  void make_root() {
    std::vector<Object>& objects = snapshot_.objects;
    const auto add = [&](Object object, std::string_view name) {
      return entry_for(objects.emplace_back(std::move(object)), name);
    };
    std::vector<TreeEntry> parts;
    for (Part& part : parts_) {
      parts.push_back(entry_for(part.objects.back(), "-" + part.name));
      std::ranges::move(part.objects, std::back_inserter(objects));
    }
    std::vector<TreeEntry> root{
        add(Object::make(ObjectType::blob, snapshot_.manifest.to_json()), Manifest::file_name),
        add(Object::make(ObjectType::blob, needs_to_json(needs_)), needs_file_name)};
    if (!parts.empty()) root.push_back(add(numbered_tree(std::move(parts)), parts_folder));
    if (snapshot_.city)
      root.push_back(
          add(Object::make(ObjectType::blob, prefabs_to_text(snapshot_.prefabs)), prefabs_file_name));
    snapshot_.tree = objects.emplace_back(make_tree(root)).id;
  }

  const SharedBytes& file_;
  const std::string& label_;
  Damage damage_;
  Contents contents_;
  std::vector<Part> parts_;
  RequiredContent needs_;
  Snapshot snapshot_;
};

}  // namespace

Snapshot Snapshot::of(const SharedBytes& file, const std::string& label, Damage damage) {
  return Builder(file, label, damage).build();
}

}  // namespace cityvc
