#include "city/summary.hpp"

#include <charconv>
#include <map>

#include "base/error.hpp"
#include "city/network.hpp"
#include "sections/buildings.hpp"

namespace cityvc {
namespace {

bool names_used_prefabs(const Table& table, const ColumnBase& column) {
  // Lists of guides and milestones name every prefab that was loaded, used or not.
  const bool is_use = table.kind() != Kind::none || column.spec().role == Role::edit;
  const std::string_view name = column.name();
  return is_use && column.shape().scalar == Scalar::text &&
         (name.ends_with("prefab") || name == "tree" || name.ends_with("_fence") || name.ends_with("_logo"));
}

void add_uses(const Table& table, const ColumnBase& column, PrefabUses& uses) {
  std::vector<size_t> by_code(column.pool().size());
  for (const Row row : table.rows()) ++by_code[column.number(row)];
  for (u32 code = 1; code < by_code.size(); ++code) {
    if (const NullableText& name = column.pool()[code]; name && by_code[code] != 0)
      uses[*name] += by_code[code];
  }
}

void add_uses(const Table& table, PrefabUses& uses) {
  for (const ColumnBase* column : table.columns()) {
    if (names_used_prefabs(table, *column)) add_uses(table, *column, uses);
  }
}

PrefabUses prefab_uses(const City& city) {
  PrefabUses uses;
  for (const SectionType& type : section_types()) {
    const Section* section = city.find(type.tag);
    if (section == nullptr) continue;
    for (const Table* table : section->tables()) add_uses(*table, uses);
  }
  return uses;
}

std::string asset_name_of(std::string_view prefab) {
  constexpr std::string_view suffix = "_Data";
  if (prefab.ends_with(suffix)) prefab.remove_suffix(suffix.size());
  return std::string(prefab.substr(prefab.find('.') + 1));
}

/// Orders by id, and makes one entry of each Workshop item, under the name that came first.
std::vector<RequiredAsset> by_item(std::vector<RequiredAsset> assets) {
  std::ranges::stable_sort(assets, {}, &RequiredAsset::workshop_id);
  std::vector<RequiredAsset> items;
  for (RequiredAsset& asset : assets) {
    if (items.empty() || items.back().workshop_id != asset.workshop_id ||
        asset.workshop_id == ModInfo::no_workshop_id) {
      items.push_back(std::move(asset));
    } else {
      items.back().uses += asset.uses;
    }
  }
  return items;
}

/// The game keeps these in lists that grow, so the length of one is no limit.
bool grows_as_needed(Kind kind) {
  return kind == Kind::water_source || kind == Kind::event || kind == Kind::event_route ||
         kind == Kind::disaster || kind == Kind::radio_channel || kind == Kind::radio_content ||
         kind == Kind::investment;
}

}  // namespace

Metadata readable_metadata(const Package& package) {
  try {
    const Entry* entry = package.city_metadata();
    return entry == nullptr ? Metadata() : Metadata::parse(entry->bytes.view());
  } catch (const Error&) {
    return {};
  }
}

std::string package_title(const Package& package) {
  const Metadata fields = readable_metadata(package);
  for (const std::string& name : {fields.text("cityName"), fields.text("mapName")}) {
    if (!name.empty()) return name;
  }
  return package.name;
}

RequiredContent listed_content(const Package& package) {
  const Metadata metadata = readable_metadata(package);
  RequiredContent content{metadata.list("mods")};
  for (ModInfo& asset : metadata.list("assets"))
    content.assets.push_back({asset.workshop_id, std::move(asset.name)});
  content.assets = by_item(std::move(content.assets));
  return content;
}

PrefabUses placed_prefabs(const City& city) {
  PrefabUses uses;
  for (const Kind kind : {Kind::segment, Kind::building, Kind::tree, Kind::prop}) {
    if (const Table* table = city.table_of(kind)) add_uses(*table, uses);
  }
  return uses;
}

RequiredContent required_content(const City& city) {
  return required_content(city.package(), prefab_uses(city));
}

RequiredContent required_content(const Package& package, const PrefabUses& prefabs) {
  RequiredContent content = listed_content(package);
  for (const auto& [prefab, uses] : prefabs) {
    const u64 id = workshop_id_of(prefab);
    if (id != ModInfo::no_workshop_id) content.assets.push_back({id, asset_name_of(prefab), uses});
  }
  content.assets = by_item(std::move(content.assets));
  return content;
}

PrefabUses guessed_prefabs(const City& city) {
  PrefabUses guessed;
  const auto count = [&](const auto& table, auto look_up) {
    const PrefabInfos infos(table.prefab, city.catalogue(), look_up);
    for (const Row row : table.rows()) {
      if (infos[row].guessed) ++guessed[table.prefab[row]];
    }
  };
  if (const auto* net = city.find<NetSection>()) count(net->segments, &Catalogue::net);
  if (const auto* section = city.find<BuildingSection>()) count(section->buildings, &Catalogue::building);
  return guessed;
}

u64 workshop_id_of(std::string_view prefab) {
  // A short number, as in "2020.Tower_Data", is the name of a local package.
  constexpr u64 lowest_id = 100'000;
  const size_t dot = prefab.find('.');
  if (dot == std::string_view::npos) return ModInfo::no_workshop_id;
  u64 id = 0;
  const auto parsed = std::from_chars(prefab.data(), prefab.data() + dot, id);
  return parsed.ptr == prefab.data() + dot && id >= lowest_id ? id : ModInfo::no_workshop_id;
}

std::string workshop_link(u64 workshop_id) {
  if (workshop_id == ModInfo::no_workshop_id) return {};
  return fmt::format("https://steamcommunity.com/sharedfiles/filedetails/?id={}", workshop_id);
}

std::vector<ObjectCount> object_counts(const City& city) {
  std::vector<ObjectCount> counts;
  for (size_t number = 1; number < kind_count; ++number) {
    const auto kind = static_cast<Kind>(number);
    const Table* table = city.table_of(kind);
    if (table == nullptr || table->capacity() == 0) continue;
    // Slot 0 is never an object. Of districts and parks, it stands for the whole city.
    counts.push_back({kind, table->size() - (table->slot_row(0) ? 1 : 0),
                      grows_as_needed(kind) ? 0 : table->capacity() - 1});
  }
  static constexpr std::array familiar{Kind::node,     Kind::segment, Kind::lane,   Kind::zone_block,
                                       Kind::building, Kind::tree,    Kind::prop,   Kind::district,
                                       Kind::park,     Kind::line,    Kind::citizen};
  std::ranges::stable_sort(counts, {}, [](const ObjectCount& objects) {
    return std::ranges::find(familiar, objects.kind) - familiar.begin();
  });
  return counts;
}

}  // namespace cityvc
