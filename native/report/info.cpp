#include "report/info.hpp"

#include <fmt/core.h>

#include <chrono>

#include "base/text.hpp"
#include "report/json.hpp"
#include "scene/entry_codec.hpp"
#include "sections/names.hpp"

namespace cityvc {
namespace {

std::string_view file_kind(const Package& package) {
  if (package.city_data() == nullptr) return "asset package";
  switch (package.city_metadata()->type) {
    case EntryType::save_metadata: return "save";
    case EntryType::scenario_metadata: return "scenario";
    default: return "map";
  }
}

std::string_view entry_kind(EntryType type) {
  switch (type) {
    case EntryType::object: return "object";
    case EntryType::material: return "material";
    case EntryType::texture: return "texture";
    case EntryType::mesh: return "mesh";
    case EntryType::data: return "data";
    case EntryType::map_metadata:
    case EntryType::save_metadata:
    case EntryType::system_map_metadata:
    case EntryType::asset_metadata:
    case EntryType::scenario_metadata: return "metadata";
  }
  return "other";
}

/// "2031-05-17", or empty if the city has no date.
std::string game_date(const City& city) {
  using namespace std::chrono;
  constexpr i64 ticks_per_day = 864'000'000'000;
  const i64 ticks = *city.game().date;
  if (ticks <= 0) return {};
  const year_month_day date{sys_days(year(1) / 1 / 1) + days(ticks / ticks_per_day)};
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

std::string size_text(size_t bytes) {
  if (bytes < 1000) return counted(bytes, "byte");
  const double kilobytes = static_cast<double>(bytes) / 1000;
  return kilobytes < 1000 ? fmt::format("{:.1f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

size_t size_of(const ModData& data) { return data.bytes ? data.bytes->size() : 0; }

std::string plural_of(Kind kind) { return fmt::format("{}s", kind_name(kind)); }

std::string json_key(std::string_view words) {
  std::string key(words);
  std::ranges::replace(key, ' ', '_');
  return key;
}

RequiredContent content_of(const FileInfo& file) {
  return file.city ? required_content(*file.city) : listed_content(file.package);
}

std::vector<SectionStatus> opaque_parts(const FileInfo& file) {
  std::vector<SectionStatus> parts;
  if (file.city) {
    for (const SectionSpan& span : file.city->spans()) {
      if (SectionStatus status = file.city->status(span.tag); !status.problem.empty())
        parts.push_back(std::move(status));
    }
  } else if (const Entry* data = file.package.city_data()) {
    parts.push_back({data->name, "city data", false, data->bytes.size(), file.problem});
  } else {
    for (const Entry& entry : file.package.entries) {
      if (std::string problem = decode_entry(entry, file.package.format).problem; !problem.empty())
        parts.push_back({entry.name, entry.name, false, entry.bytes.size(), std::move(problem)});
    }
  }
  return parts;
}

/// A blank line, the title and the lines; nothing if there are no lines.
std::string paragraph(std::string_view title, const std::string& lines) {
  return lines.empty() ? "" : fmt::format("\n{}\n{}", title, lines);
}

std::string heading_text(const FileInfo& file) {
  std::string text = fmt::format("{} ({}, {})\n", printable(package_title(file.package)),
                                 file_kind(file.package), size_text(file.size));
  const auto fact = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) text += fmt::format("  {:<14}{}\n", label, printable(value));
  };
  if (file.city) {
    fact("Game version", game_version_text(file.city->context().game_version));
    fact("In-game date", game_date(*file.city));
  }
  const Metadata metadata = readable_metadata(file.package);
  fact("Population", metadata.text("population"));
  fact("Cash", metadata.text("cash"));
  fact("Theme", metadata.text("environment"));
  fact("Format", fmt::format("package {}{}", file.package.format,
                             file.city ? fmt::format(", city {}", file.city->format()) : ""));
  return text;
}

std::string counts_text(const City& city) {
  std::string lines;
  for (const ObjectCount& objects : object_counts(city)) {
    if (objects.count == 0) continue;
    lines += fmt::format("  {:<18}{:>10}", plural_of(objects.kind), grouped(static_cast<i64>(objects.count)));
    if (objects.limit != 0) {
      lines += fmt::format(" of {:>9} {:>4}%{}", grouped(static_cast<i64>(objects.limit)),
                           objects.count * 100 / objects.limit,
                           objects.is_near_limit() ? "  near the limit!" : "");
    }
    lines += '\n';
  }
  if (const auto* names = city.find<NameSection>(); names != nullptr && names->names.size() != 0)
    lines += fmt::format("  {:<18}{:>10}\n", "custom names", grouped(static_cast<i64>(names->names.size())));
  return paragraph("Contents, against the game's limits", lines);
}

std::string item_line(const std::string& name, u64 workshop_id, const std::string& note) {
  const std::string link = workshop_link(workshop_id);
  // The game names a Workshop mod by its folder, which is the id again.
  if (name == std::to_string(workshop_id)) return fmt::format("  {}{}\n", link, note);
  return fmt::format("  {}{}  {}\n", printable(name), note, link.empty() ? "(not from the Workshop)" : link);
}

std::string content_text(const RequiredContent& content) {
  std::string mods;
  std::string used;
  std::string enabled;
  for (const ModInfo& mod : content.mods) mods += item_line(mod.name, mod.workshop_id, "");
  for (const RequiredAsset& asset : content.assets) {
    (asset.uses == 0 ? enabled : used) +=
        item_line(asset.name, asset.workshop_id, asset.uses == 0 ? "" : ", " + counted(asset.uses, "use"));
  }
  return paragraph("Mods enabled when it was saved", mods) + paragraph("Workshop assets in use", used) +
         paragraph("Assets enabled, with no use found", enabled);
}

std::string guessed_text(const City& city) {
  const PrefabUses guessed = guessed_prefabs(city);
  if (guessed.empty()) return {};
  size_t uses = 0;
  for (const auto& prefab : guessed) uses += prefab.second;
  return paragraph("Not in the catalogue",
                   fmt::format("  {} of network or building, in {}: what they are is guessed\n",
                               counted(guessed.size(), "kind"), counted(uses, "use")));
}

std::string mod_data_text(const City& city) {
  std::vector<ModData> all = city.mod_data();
  std::ranges::stable_sort(all, std::greater(), size_of);
  std::string lines;
  for (const ModData& data : all)
    lines += fmt::format("  {:>10}  {}\n", size_text(size_of(data)), printable(data.key));
  return paragraph("Data that mods keep in it", lines);
}

std::string opaque_text(const FileInfo& file) {
  std::string lines;
  for (const SectionStatus& part : opaque_parts(file)) {
    const std::string name = part.title == part.tag ? part.tag : fmt::format("{} ({})", part.title, part.tag);
    lines += fmt::format("  {}, {}: {}\n", printable(name), size_text(part.size), printable(part.problem));
  }
  return paragraph("Opaque: not decoded, but committed and restored byte for byte", lines);
}

std::string entries_text(const Package& package) {
  std::string lines;
  for (const Entry& entry : package.entries) {
    lines += fmt::format("  {:<9}{:>10}  {}{}\n", entry_kind(entry.type), size_text(entry.bytes.size()),
                         printable(entry.name), entry.checksum_holds() ? "" : "  (wrong checksum)");
  }
  return paragraph("Entries", lines);
}

Json versions_json(const FileInfo& file) {
  return {{"kind", json_key(file_kind(file.package))},
          {"size", file.size},
          {"package_format", file.package.format},
          {"format", file.city ? Json(file.city->format()) : Json()},
          {"game_version", file.city ? Json(game_version_text(file.city->context().game_version)) : Json()}};
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json item_json(const std::string& name, u64 workshop_id) {
  // As text: a 64-bit id does not survive JavaScript's numbers.
  return {
      {"name", name},
      {"workshop_id", workshop_id == ModInfo::no_workshop_id ? Json() : Json(std::to_string(workshop_id))},
      {"link", text_or_null(workshop_link(workshop_id))}};
}

void add_city(Json& document, const City& city) {
  document["date"] = text_or_null(game_date(city));
  for (const ObjectCount& objects : object_counts(city)) {
    const std::string key = json_key(plural_of(objects.kind));
    document["counts"][key] = objects.count;
    if (objects.limit != 0) document["limits"][key] = objects.limit;
    if (objects.is_near_limit()) document["near_limit"].push_back(key);
  }
  if (const auto* names = city.find<NameSection>()) document["counts"]["custom_names"] = names->names.size();
  for (const ModData& data : city.mod_data())
    document["mod_data"].push_back({{"key", data.key}, {"size", size_of(data)}});
}

}  // namespace

std::string info_text(const FileInfo& file) {
  if (file.package.city_data() == nullptr)
    return heading_text(file) + entries_text(file.package) + opaque_text(file);
  std::string text = heading_text(file);
  if (file.city) text += counts_text(*file.city);
  text += content_text(content_of(file));
  if (file.city) text += guessed_text(*file.city) + mod_data_text(*file.city);
  return text + opaque_text(file);
}

std::string info_json(const FileInfo& file) {
  Json document = json_document("info");
  document["name"] = package_title(file.package);
  document.update(versions_json(file));
  document["date"] = nullptr;
  for (const char* key : {"counts", "limits"}) document[key] = Json::object();
  for (const char* key : {"near_limit", "mods", "assets", "mod_data", "opaque", "opaque_details", "entries"})
    document[key] = Json::array();
  document["guessed_prefabs"] = Json::array();
  if (file.city) add_city(document, *file.city);
  for (const auto& [name, uses] : file.city ? guessed_prefabs(*file.city) : PrefabUses()) {
    document["guessed_prefabs"].push_back({{"name", name}, {"uses", uses}});
  }

  const RequiredContent content = content_of(file);
  for (const ModInfo& mod : content.mods) document["mods"].push_back(item_json(mod.name, mod.workshop_id));
  for (const RequiredAsset& asset : content.assets)
    document["assets"].emplace_back(item_json(asset.name, asset.workshop_id))["uses"] = asset.uses;
  for (const SectionStatus& part : opaque_parts(file)) {
    document["opaque"].push_back(part.tag);
    document["opaque_details"].push_back(
        {{"name", part.tag}, {"title", part.title}, {"size", part.size}, {"reason", part.problem}});
  }
  for (const Entry& entry : file.package.entries) {
    // The city data, by far the largest entry, was verified on opening.
    document["entries"].push_back(
        {{"name", entry.name},
         {"kind", entry_kind(entry.type)},
         {"size", entry.bytes.size()},
         {"checksum_holds", &entry == file.package.city_data() || entry.checksum_holds()}});
  }
  return json_text(document);
}

std::string support_report(const FileInfo& file, std::string_view program_version) {
  Json document = json_document("support-report");
  document["cityvc"] = program_version;
  if (file.package.entries.empty()) {
    document["size"] = file.size;
  } else {
    document.update(versions_json(file));
  }
  document["problem"] = text_or_null(file.problem);
  for (const char* key : {"entries", "sections", "side_tables"}) document[key] = Json::array();
  for (const Entry& entry : file.package.entries) {
    document["entries"].push_back({{"type", static_cast<i32>(entry.type)},
                                   {"size", entry.bytes.size()},
                                   {"checksum_holds", entry.checksum_holds()}});
  }
  if (!file.city) return json_text(document);
  for (const SectionSpan& span : file.city->spans()) {
    const SectionStatus status = file.city->status(span.tag);
    document["sections"].push_back(
        {{"name", span.tag}, {"size", status.size}, {"problem", text_or_null(status.problem)}});
  }
  // Other keys could hold a player's text.
  for (const ModData& data : file.city->mod_data()) {
    if (!City::side_table_owner(data.key).empty())
      document["side_tables"].push_back({{"key", data.key}, {"size", size_of(data)}});
  }
  document["buffer_overrides"] = file.city->context().overrides;
  return json_text(document);
}

std::string support_report_notice(const std::string& path, bool json) {
  if (!json)
    return fmt::format("Wrote {}. It holds versions and sizes, and nothing of your city.\n", printable(path));
  Json document = json_document("info-report");
  document["report"] = path;
  return json_text(document);
}

}  // namespace cityvc
