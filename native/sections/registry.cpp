#include <algorithm>

#include "sections/areas.hpp"
#include "sections/audio.hpp"
#include "sections/bookkeeping.hpp"
#include "sections/buildings.hpp"
#include "sections/citizens.hpp"
#include "sections/coverage.hpp"
#include "sections/disasters.hpp"
#include "sections/districts.hpp"
#include "sections/economy.hpp"
#include "sections/electricity.hpp"
#include "sections/events.hpp"
#include "sections/names.hpp"
#include "sections/networks.hpp"
#include "sections/offers.hpp"
#include "sections/paths.hpp"
#include "sections/props.hpp"
#include "sections/resources.hpp"
#include "sections/terrain.hpp"
#include "sections/transit.hpp"
#include "sections/trees.hpp"
#include "sections/vehicles.hpp"
#include "sections/water_flow.hpp"
#include "sections/water_grid.hpp"
#include "sections/weather.hpp"
#include "sections/zones.hpp"

namespace cityvc {

std::span<const SectionType> section_types() {
  static constexpr std::array types{
      SectionType::of<AreaSection>("tiles"),
      SectionType::of<TerrainSection>("terrain"),
      SectionType::of<WaterFlowSection>("rivers and sea"),
      SectionType::of<NameSection>("custom names"),
      SectionType::of<PathSection>("routes"),
      SectionType::of<NetSection>("networks"),
      SectionType::of<BuildingSection>("buildings"),
      SectionType::of<CitizenSection>("citizens"),
      SectionType::of<OfferSection>("supply and demand"),
      SectionType::of<ResourceSection>("natural resources"),
      SectionType::of<CoverageSection>("service coverage"),
      SectionType::of<ElectricitySection>("power grid"),
      SectionType::of<WaterGridSection>("water grid"),
      SectionType::of<ZoneSection>("zones"),
      SectionType::of<PropSection>("props"),
      SectionType::of<TreeSection>("trees"),
      SectionType::of<WeatherSection>("weather"),
      SectionType::of<VehicleSection>("vehicles"),
      SectionType::of<TransitSection>("transit lines"),
      SectionType::of<EconomySection>("economy"),
      SectionType::of<DistrictSection>("districts"),
      SectionType::of<EventSection>("events", true),
      SectionType::of<DisasterSection>("disasters", true),
      SectionType::of<InfoSection>("info views", true),
      SectionType::of<AudioSection>("radio", true),
      SectionType::of<StatisticsSection>("statistics", true),
      SectionType::of<UnlockSection>("unlocks", true),
      SectionType::of<MessageSection>("messages", true),
      SectionType::of<GuideSection>("guides", true),
  };
  return types;
}

const SectionType* find_section_type(std::string_view tag) {
  const auto types = section_types();
  const auto found = std::ranges::find(types, tag, &SectionType::tag);
  return found == types.end() ? nullptr : &*found;
}

}  // namespace cityvc
