#include "report/versions.hpp"

#include <fmt/chrono.h>

#include "base/text.hpp"
#include "report/merge.hpp"

namespace cityvc {
namespace {

/// What the author's own clock showed.
std::tm local_time(const Signature& author) {
  constexpr i64 year_9999 = 253'370'764'800;
  return fmt::gmtime(std::clamp<i64>(author.time, 0, year_9999) + author.utc_offset_minutes * 60);
}

std::string iso_time(const Signature& author) {
  const int minutes = std::abs(author.utc_offset_minutes);
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}{}{:02}:{:02}", local_time(author),
                     author.utc_offset_minutes < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

}  // namespace

std::string size_text(u64 bytes) {
  return bytes < 100'000 ? counted(bytes, "byte")
                         : fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

std::string manifest_text(const Manifest& manifest) {
  if (manifest.sha256.empty()) return printable(manifest.damage);
  std::string text = manifest.name.empty() ? "" : printable(manifest.name) + ", ";
  text += size_text(manifest.size);
  if (manifest.city) {
    text += ", game " + printable(manifest.city->game_version);
    for (const std::string noun : {"segment", "building", "tree"}) {
      const auto found = manifest.city->counts.find(noun + "s");
      if (found != manifest.city->counts.end()) text += ", " + counted(found->second, noun);
    }
  } else if (manifest.damage.empty()) {
    text += ", kept as it is: not a city that cityvc can read";
  }
  return manifest.damage.empty() ? text
                                 : fmt::format("{} (stored by force; {})", text, printable(manifest.damage));
}

std::string version_heading(const Commit& commit) {
  return fmt::format("{}  {:%Y-%m-%d %H:%M}  {}", commit.id.abbreviated(), local_time(commit.author),
                     printable(commit.author.name));
}

std::string version_line(const Commit& commit) {
  return fmt::format("{}  {}", version_heading(commit),
                     printable(commit.message.substr(0, commit.message.find_first_of("\r\n"))));
}

std::string waiting_text(const MergeResult& result) {
  std::string text;
  for (const Conflict& conflict : result.conflicts) text += conflict_text(conflict) + '\n';
  return text + fmt::format(
                    "{} unresolved. Choose with `cityvc resolve NUMBER ours|theirs|base` or `cityvc resolve "
                    "--all ours|theirs|base`, or drop the merge with `cityvc merge --abort`.\n",
                    counted(result.unresolved(), "conflict is", "conflicts are"));
}

Json id_json(const std::optional<ObjectId>& id) { return id ? Json(id->hex()) : Json(); }

Json lost_assets_json(const std::vector<LostAsset>& lost) {
  Json list = Json::array();
  for (const LostAsset& asset : lost) list.push_back({{"prefab", asset.prefab}, {"count", asset.count}});
  return list;
}

Json version_json(const Version& version) {
  const Commit& commit = version.commit;
  const Message message = Message::of(commit);
  Json parents = Json::array();
  for (const ObjectId& parent : commit.parents) parents.push_back(parent.hex());
  return {{"id", commit.id.hex()},
          {"parents", parents},
          {"author", commit.author.name},
          {"email", commit.author.email},
          {"time", iso_time(commit.author)},
          {"message", message.text},
          {"origin", origin_name(message.origin)},
          {"bulldozed", message.bulldozed},
          {"manifest", Json::parse(version.manifest.to_json())}};
}

std::string document(std::string_view name, const Json& fields) {
  Json whole = json_document(name);
  whole.update(fields);
  return json_text(whole);
}

}  // namespace cityvc
