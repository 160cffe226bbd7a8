#include "history/graph.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/autosaves.hpp"
#include "history/snapshot.hpp"

namespace cityvc {
namespace {

constexpr std::array<std::string_view, 5> origin_names{"played", "merge", "catch-up", "revert",
                                                       "kept-assets"};
constexpr std::string_view origin_trailer = "Cityvc-Origin: ";
constexpr std::string_view bulldozed_trailer = "Cityvc-Bulldozed: ";
/// A ref is a file, so this is git's list together with Windows's.
constexpr std::string_view forbidden_signs = " ~^:?*[\\<>|\"";
constexpr size_t longest_name = 200;

bool is_forbidden(char letter) {
  return static_cast<u8>(letter) < ' ' || letter == '\x7f' ||
         forbidden_signs.find(letter) != std::string::npos;
}

/// Whether both cannot be files, on a disk that ignores case too.
bool names_clash(std::string one, std::string other) {
  one = lower_case(one) + '/';
  other = lower_case(other) + '/';
  return one.starts_with(other) || other.starts_with(one);
}

std::string clashing_ref(const Repository& repository, const std::string& name) {
  for (const std::string_view prefix : {branch_prefix, tag_prefix}) {
    for (const Ref& ref : repository.refs(prefix)) {
      if (names_clash(short_name(ref.name), name)) return ref.name;
    }
  }
  return {};
}

/// The last moment that a phrase covers.
std::optional<i64> moment_of(std::string_view phrase, const Signature& now) {
  constexpr i64 hour = 3600;
  constexpr i64 day = 24 * hour;
  if (phrase == "yesterday") return now.time - (now.time + i64{now.utc_offset_minutes} * 60) % day - 1;
  u32 count = 0;
  const auto [rest, error] = std::from_chars(phrase.data(), phrase.data() + phrase.size(), count);
  if (error != std::errc()) return std::nullopt;
  phrase.remove_prefix(rest - phrase.data());
  for (const auto& [unit, seconds] :
       {std::pair{"minute", i64{60}}, {"hour", hour}, {"day", day}, {"week", 7 * day}}) {
    if (phrase == fmt::format(" {} ago", unit) || phrase == fmt::format(" {}s ago", unit))
      return now.time - count * seconds;
  }
  return std::nullopt;
}

}  // namespace

Version version_of(const Repository& repository, const Commit& commit) {
  try {
    return {commit, read_manifest(repository, commit)};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid && error.code() != ErrorCode::damaged) throw;
    return {commit, {.damage = error.what()}};
  }
}

Version version_of(const Repository& repository, const ObjectId& id) {
  return version_of(repository, repository.commit(id));
}

std::string_view origin_name(Origin origin) { return origin_names.at(static_cast<size_t>(origin)); }

Origin parse_origin(std::string_view name) {
  const auto* found = std::ranges::find(origin_names, name);
  return found == origin_names.end() ? Origin::merge : static_cast<Origin>(found - origin_names.begin());
}

Message Message::of(const Commit& commit) {
  Message message{commit.message};
  const size_t start = commit.message.rfind(fmt::format("\n\n{}", origin_trailer));
  if (start == std::string::npos) return message;
  message.text.resize(start);
  for (std::string_view rest = std::string_view(commit.message).substr(start + 2); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.starts_with(origin_trailer)) message.origin = parse_origin(line.substr(origin_trailer.size()));
    if (line.starts_with(bulldozed_trailer))
      message.bulldozed.emplace_back(line.substr(bulldozed_trailer.size()));
  }
  return message;
}

std::string Message::with_trailers() const {
  // A player's own words must not be read as trailers.
  if (origin == Origin::played && bulldozed.empty() && text.find(origin_trailer) == std::string::npos)
    return text;
  std::string whole = fmt::format("{}\n\n{}{}", text, origin_trailer, origin_name(origin));
  for (const std::string& prefab : bulldozed) {
    if (prefab.find('\n') == std::string::npos) whole += fmt::format("\n{}{}", bulldozed_trailer, prefab);
  }
  return whole;
}

std::set<ObjectId> ancestry(const Repository& repository, std::span<const ObjectId> tips) {
  std::set<ObjectId> ids;
  for (const Commit& commit : repository.history(tips)) ids.insert(commit.id);
  return ids;
}

bool is_ancestor(const Repository& repository, const ObjectId& older, const ObjectId& newer) {
  return older == newer || std::ranges::count(repository.merge_bases(older, newer), older) > 0;
}

std::vector<ObjectId> commits_of(const std::vector<Ref>& refs) {
  std::vector<ObjectId> ids(refs.size());
  std::ranges::transform(refs, ids.begin(), &Ref::commit);
  return ids;
}

std::vector<Commit> children_first(const std::vector<Commit>& commits) {
  std::map<ObjectId, size_t> positions;
  std::map<ObjectId, size_t> children;
  for (size_t i = 0; i < commits.size(); ++i) {
    positions[commits[i].id] = i;
    for (const ObjectId& parent : commits[i].parents) ++children[parent];
  }
  std::set<size_t> ready;
  for (const auto& [id, position] : positions) {
    if (!children.contains(id)) ready.insert(position);
  }
  std::vector<Commit> ordered;
  while (!ready.empty()) {
    for (const ObjectId& parent :
         ordered.emplace_back(commits[ready.extract(ready.begin()).value()]).parents) {
      if (--children[parent] == 0 && positions.contains(parent)) ready.insert(positions[parent]);
    }
  }
  return ordered;
}

std::string short_name(std::string_view ref) {
  for (const std::string_view prefix : {branch_prefix, tag_prefix}) {
    if (ref.starts_with(prefix)) return std::string(ref.substr(prefix.size()));
  }
  return std::string(ref);
}

std::string new_ref_name(const Repository& repository, std::string_view prefix, const std::string& name) {
  if (name.empty() || name.size() > longest_name || name.starts_with('-') || name == "HEAD" || name == "@" ||
      name.find("..") != std::string::npos || std::ranges::any_of(name, is_forbidden)) {
    fail(ErrorCode::invalid,
         "\"{}\" cannot name a branch or a tag. Use up to {} bytes, with no dash first, no \"..\", no spaces "
         "and "
         "none of{}; for example north-bridge",
         name, longest_name, forbidden_signs);
  }
  if (const std::string other = clashing_ref(repository, name); !other.empty()) {
    fail(ErrorCode::refused, "there is a {} \"{}\" already. Choose another name",
         other.starts_with(tag_prefix) ? "tag" : "branch", short_name(other));
  }
  return std::string(prefix) + name;
}

std::string add_branch_like(Transaction& transaction, std::string_view wish, const ObjectId& commit) {
  std::string stem;
  for (const char letter : wish) {
    const bool starts_letter = (static_cast<u8>(letter) & 0xC0) != 0x80;
    if (stem.size() >= (starts_letter ? longest_name / 4 : longest_name / 2)) break;
    const bool plain = !is_forbidden(letter) && std::string_view("./@-").find(letter) == std::string::npos;
    if (plain || (!stem.empty() && !stem.ends_with('-'))) stem += plain ? letter : '-';
  }
  if (stem.empty() || stem == "HEAD") stem = "city";
  std::string name = stem;
  for (int number = 2; !clashing_ref(transaction.repository(), name).empty(); ++number)
    name = fmt::format("{}-{}", stem, number);
  name.insert(0, branch_prefix);
  transaction.move_ref(name, std::nullopt, commit);
  return name;
}

std::optional<ObjectId> resolve_phrase(const Repository& repository, const std::string& phrase) {
  if (phrase == "autosave") {
    const std::vector<Ref> autosaves = repository.refs(autosave_prefix);
    return autosaves.empty() ? std::nullopt : std::optional(autosaves.back().commit);
  }
  const std::optional<i64> moment = moment_of(phrase, repository.sign("clock"));
  if (!moment) return std::nullopt;
  for (std::optional<ObjectId> id = repository.find_ref(repository.current_ref()); id;) {
    const Commit commit = repository.commit(*id);
    if (commit.author.time <= *moment) return id;
    id = commit.parents.empty() ? std::nullopt : std::optional(commit.parents.front());
  }
  return std::nullopt;
}

}  // namespace cityvc
