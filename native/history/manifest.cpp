#include "history/manifest.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "city/own_data.hpp"
#include "sections/networks.hpp"

namespace cityvc {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& document) {
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

template <class Read>
auto read_document(std::string_view json, std::string_view label, Read read) {
  // A manifest may come from a remote, and copying a deeply nested value would overflow the stack.
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < 8; };
  try {
    return read(Json::parse(json, shallow));
  } catch (const Json::exception& error) {
    fail(ErrorCode::damaged, "{}: its manifest is damaged: {}", label, error.what());
  }
}

template <class Item>
Json items_json(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) {
    list.push_back({{"name", item.name}});
    if (item.workshop_id != ModInfo::no_workshop_id) list.back()["workshop_id"] = item.workshop_id;
  }
  return list;
}

template <class Item>
void read_items(const Json& list, std::vector<Item>& items) {
  for (const Json& entry : list) {
    Item& item = items.emplace_back();
    entry.at("name").get_to(item.name);
    item.workshop_id = entry.value("workshop_id", ModInfo::no_workshop_id);
  }
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CityFacts, id, game_version, format, frame, date, build_index, counts)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Landmark, build_index, x, z)

Landmark Landmark::of(u32 build_index, Vec3 position) {
  const auto metres = [](float value) { return std::abs(value) < 1e6F ? static_cast<i32>(value) : 0; };
  return {build_index, metres(position.x), metres(position.z)};
}

std::string prefabs_to_text(const PrefabUses& prefabs) {
  std::string text;
  for (const auto& [prefab, uses] : prefabs) text.append(prefab) += '\n';
  return text;
}

CityFacts facts_of(const City& city) {
  const GameSection& game = city.game();
  CityFacts facts{std::string(*game.city_id),
                  game_version_text(*game.game_version),
                  city.format(),
                  *city.clock().frame,
                  *game.date,
                  *city.clock().build_index};
  // Only what players build: citizens, vehicles and paths are most of a save, and slow to decode.
  for (const auto& [name, kind] : {std::pair{"nodes", Kind::node},
                                   {"segments", Kind::segment},
                                   {"buildings", Kind::building},
                                   {"trees", Kind::tree},
                                   {"props", Kind::prop}}) {
    if (const Table* table = city.table_of(kind)) facts.counts[name] = table->size();
  }
  facts.stamp = OwnData::of(city).version;
  if (const auto* net = city.find<NetSection>()) {
    for (const Row row : net->nodes.rows()) {
      const u32 stamp = net->nodes.build_index[row];
      if (stamp < facts.build_index && (!facts.newest_node || stamp > facts.newest_node->build_index))
        facts.newest_node = Landmark::of(stamp, net->nodes.position[row]);
    }
  }
  return facts;
}

std::string Manifest::to_json() const {
  Json document{{"store_format", store_format}, {"sha256", sha256}, {"size", size}, {"name", name}};
  if (!damage.empty()) document["damage"] = damage;
  if (city) document["city"] = nlohmann::json(*city);
  if (city && !city->stamp.empty()) document["city"]["stamp"] = city->stamp;
  if (city && city->newest_node) document["city"]["newest_node"] = nlohmann::json(*city->newest_node);
  return text_of(document);
}

Manifest Manifest::parse(std::string_view json, std::string_view label) {
  return read_document(json, label, [&](const Json& document) {
    if (const auto format = document.at("store_format").get<u64>(); format > store_format) {
      fail(ErrorCode::unsupported,
           "{}: was stored by a newer cityvc (store format {}; this one reads {}). Update cityvc", label,
           format, store_format);
    }
    Manifest manifest{document.at("sha256"), document.at("size"), document.at("name"),
                      document.value("damage", "")};
    if (!document.contains("city")) return manifest;
    const nlohmann::json fields(document.at("city"));
    CityFacts& facts = manifest.city.emplace(fields.get<CityFacts>());
    facts.stamp = fields.value("stamp", "");
    if (fields.contains("newest_node")) facts.newest_node = fields.at("newest_node").get<Landmark>();
    return manifest;
  });
}

std::string needs_to_json(const RequiredContent& needs) {
  return text_of({{"mods", items_json(needs.mods)}, {"assets", items_json(needs.assets)}});
}

RequiredContent parse_needs(std::string_view json, std::string_view label) {
  return read_document(json, label, [](const Json& document) {
    RequiredContent needs;
    read_items(document.at("mods"), needs.mods);
    read_items(document.at("assets"), needs.assets);
    return needs;
  });
}

}  // namespace cityvc
