#include "sample/growth.hpp"

#include "sample/people.hpp"

namespace cityvc {
namespace {

constexpr std::string_view prefab_table =
#include "prefabs.tsv.inc"
    ;

Zone zone_for(const BuildingInfo& info) {
  constexpr std::array<std::string_view, 6> sub_services{"ResidentialLow",    "ResidentialHigh",
                                                         "CommercialLow",     "CommercialHigh",
                                                         "IndustrialGeneric", "OfficeGeneric"};
  const size_t index = std::ranges::find(sub_services, info.sub_service) - sub_services.begin();
  if (info.placement != Placement::zoned || index == sub_services.size()) return Zone::none;
  return static_cast<Zone>(static_cast<size_t>(Zone::residential_low) + index);
}

}  // namespace

Growables::Growables(Site& site) : site_(&site), zones_(site.blocks) {
  constexpr std::string_view row_start = "\nbuilding\t";
  for (size_t at = 0; (at = prefab_table.find(row_start, at)) != std::string_view::npos;) {
    at += row_start.size();
    const std::string_view name = prefab_table.substr(at, prefab_table.find('\t', at) - at);
    const BuildingInfo info = Catalogue::built_in()->building(name);
    // Named like "L2 3x4 Detached02".
    if (zone_for(info) == Zone::none || name.size() < 6 || name[4] != 'x') continue;
    models_.at(static_cast<size_t>(zone_for(info)))
        .push_back({name, static_cast<u8>(name[3] - '0'), static_cast<u8>(name[5] - '0'), info.level});
  }
}

bool Growables::is_free(ZoneCell first, const Model& model) const {
  const ZoneBlocks& blocks = site_->blocks;
  if (first.row + model.width > std::min<u32>(blocks.flags[first.block] >> 8 & 0xFF, 8)) return false;
  const u64 occupied = blocks.occupied1[first.block] | blocks.occupied2[first.block];
  for (ZoneCell cell = first; cell.row < first.row + model.width; ++cell.row) {
    for (cell.column = 0; cell.column < model.length; ++cell.column) {
      if (!is_usable(blocks, cell) || (occupied & cell.bit()) != 0 ||
          zone_of(blocks, cell) != zone_of(blocks, first))
        return false;
    }
  }
  return true;
}

u8 Growables::grow_at(const BlockFrame& frame, ZoneCell first, u8 highest_level, Random& random) {
  const Zone zone = zone_of(site_->blocks, first);
  const std::vector<Model>& models = models_.at(static_cast<size_t>(zone));
  if (models.empty() || !is_free(first, {.width = 2, .length = 1})) return 0;
  for (int tries = 0, surveys = 0; tries < 60 && surveys < 3; ++tries) {
    const Model& model = random.pick(models);
    if (model.level > highest_level || model.width == 1 || !is_free(first, model)) continue;
    ++surveys;
    const ZoneCell last{first.block, static_cast<u8>(first.row + model.width - 1),
                        static_cast<u8>(model.length - 1)};
    const Lot lot{(frame.centre(first) + frame.centre(last)) * 0.5F,
                  site_->blocks.angle[first.block] + pi / 2, model.width, model.length};
    if (!site_->fits(lot, Site::Zoned::stay) || !stands_on_zoning(zones_, lot.position)) continue;
    const BuildingId id = site_->build(model.prefab, lot);
    site_->buildings.level.at(id) = model.level - 1;
    move_in(*site_, id, random);
    return model.width;
  }
  return 0;
}

size_t Growables::grow(std::vector<ZoneBlockId> blocks, size_t most, u8 highest_level, Random& random) {
  const auto has_room = [&] {
    constexpr size_t reserve = 2000;
    return std::ranges::all_of(std::array{Kind::building, Kind::citizen, Kind::citizen_unit},
                               [&](Kind kind) { return site_->room_for(kind) > reserve; });
  };
  size_t grown = 0;
  while (!blocks.empty() && grown < most && has_room()) {
    const ZoneBlockId block = std::exchange(blocks[random.below(blocks.size())], blocks.back());
    blocks.pop_back();
    const BlockFrame frame(site_->blocks, block);
    for (u8 row = 0; row < 8 && grown < most;) {
      const u8 width = grow_at(frame, {block, row, 0}, highest_level, random);
      grown += width > 0 ? 1 : 0;
      row += std::max<u8>(width, 1);
    }
  }
  return grown;
}

void Growables::age(float chance, Random& random) {
  Buildings& buildings = site_->buildings;
  for (const BuildingId id : buildings.ids()) {
    if (random.between(0, 1) >= chance || !site_->gives_way(id) ||
        !stands_on_zoning(zones_, buildings.position[id].flat()))
      continue;
    if (random.one_in(6)) {
      bulldoze(site_->editor, id);
      continue;
    }
    const BuildingInfo info = site_->info(id);
    const std::vector<Model>& models = models_.at(static_cast<size_t>(zone_for(info)));
    const auto better = std::ranges::find_if(models, [&](const Model& model) {
      return model.level == info.level + 1 && model.width == buildings.width[id] &&
             model.length == buildings.length[id];
    });
    if (better == models.end()) continue;
    buildings.prefab.set(id, better->prefab);
    buildings.level.at(id) = info.level;
  }
}

}  // namespace cityvc
