#include "report/history.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/json.hpp"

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

std::string size_text(u64 bytes) {
  return bytes < 100'000 ? counted(bytes, "byte")
                         : fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

std::string summary(const Manifest& manifest) {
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

std::string indented(std::string_view message) {
  std::string text;
  while (!message.empty()) {
    std::string_view line = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(message.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    text += line.empty() ? "\n" : "    " + printable(line) + "\n";
  }
  return text;
}

Json version_json(const Version& version) {
  const Commit& commit = version.commit;
  Json parents = Json::array();
  for (const ObjectId& parent : commit.parents) parents.push_back(parent.hex());
  return {{"id", commit.id.hex()},
          {"parents", parents},
          {"author", commit.author.name},
          {"email", commit.author.email},
          {"time", iso_time(commit.author)},
          {"message", commit.message},
          {"manifest", Json::parse(version.manifest.to_json())}};
}

std::string document(std::string_view name, const Json& fields) {
  Json whole = json_document(name);
  whole.update(fields);
  return json_text(whole);
}

}  // namespace

std::string InitReport::text() const {
  const std::string place = folder == "." ? "this folder" : printable(folder);
  if (!created) return fmt::format("There is a history in {} already.\n", place);
  return fmt::format("Started a history in {}. Add a save with: cityvc commit FILE -m TEXT\n", place);
}

std::string InitReport::json() const { return document("init", {{"folder", folder}, {"created", created}}); }

std::string CommitReport::text() const {
  const std::string id = version.commit.id.abbreviated();
  if (!added)
    return fmt::format("Nothing to commit: {} is identical to {}, the latest version on {}.\n",
                       printable(file), id, printable(branch));
  return fmt::format("Committed {} on {}: {}\n", id, printable(branch), summary(version.manifest));
}

std::string CommitReport::json() const {
  return document("commit",
                  {{"file", file}, {"branch", branch}, {"added", added}, {"version", version_json(version)}});
}

std::string LogReport::text() const {
  if (versions.empty())
    return fmt::format("No versions on {} yet. Add one with: cityvc commit FILE -m TEXT\n",
                       printable(branch));
  std::string text;
  for (const auto& [commit, manifest] : versions) {
    text += fmt::format("{}{}  {:%Y-%m-%d %H:%M}  {}\n{}    [{}]\n", text.empty() ? "" : "\n",
                        commit.id.abbreviated(), local_time(commit.author), printable(commit.author.name),
                        indented(commit.message), summary(manifest));
  }
  return text;
}

std::string LogReport::json() const {
  Json list = Json::array();
  for (const Version& version : versions) list.push_back(version_json(version));
  return document("log", {{"branch", branch}, {"versions", list}});
}

std::string RestoreReport::text() const {
  return fmt::format("Restored {} to {}: {}\n", version.commit.id.abbreviated(), printable(file),
                     summary(version.manifest));
}

std::string RestoreReport::json() const {
  return document("restore", {{"file", file}, {"version", version_json(version)}});
}

std::string GcReport::text() const {
  return fmt::format("The history took {} and now takes {}.\n", size_text(repacked.bytes_before),
                     size_text(repacked.bytes_after));
}

std::string GcReport::json() const {
  return document("gc", {{"objects", repacked.objects},
                         {"bytes_before", repacked.bytes_before},
                         {"bytes_after", repacked.bytes_after}});
}

}  // namespace cityvc
