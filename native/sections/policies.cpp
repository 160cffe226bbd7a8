// The order of the bits is that of the game's enums, as listed by frontierkodiak/region-to-skylines.

#include "sections/policies.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cityvc {
namespace {

struct PolicyMask {
  std::string_view column;
  std::array<std::string_view, 32> bits;
};

constexpr std::array masks{
    PolicyMask{
        "specializations",
        {"forestry", "farming", "oil industry", "ore industry", "leisure", "tourism",
         "organic and local produce", "self-sufficient buildings", "IT cluster", "wall-to-wall housing",
         "wall-to-wall commerce", "wall-to-wall offices", "financial district"}},
    PolicyMask{"service_policies",
               {"power saving",
                "water saving",
                "smoke detectors",
                "recreation boost",
                "pet ban",
                "recycling",
                "smoking ban",
                "education boost",
                "recreational use",
                "free public transport",
                "school's out",
                "harsh prison",
                "extra insulation",
                "no electricity for heat",
                "only electricity for heat",
                "helicopter priority",
                "prefer ferries",
                "high ticket prices",
                "educational blimps",
                "recycle plastic",
                "prefer parks",
                "park maintenance boost",
                "automated sorting",
                "free wi-fi",
                "for-profit education",
                "book fair",
                "fishing licence",
                "tourist travel card",
                "algae-based water filtering"}},
    PolicyMask{"taxation_policies",
               {"tax raise for low-density housing", "tax raise for high-density housing",
                "tax raise for low-density commerce", "tax raise for high-density commerce",
                "tax raise for offices", "tax relief for low-density housing",
                "tax relief for high-density housing", "tax relief for low-density commerce",
                "tax relief for high-density commerce", "tax relief for offices", "no tax on leisure"}},
    PolicyMask{"planning_policies",
               {"small business",
                "big business",
                "industrial space planning",
                "high-tech housing",
                "high-rise ban",
                "heavy traffic ban",
                "encourage biking",
                "bike ban on pavements",
                "no loud noises",
                "old town",
                "studded tyres",
                "anti-slip studs",
                "lightning rods",
                "fast recovery",
                "no rebuilding",
                "VIP area",
                "combustion engine ban",
                "electric cars",
                "filter industrial waste",
                "boost connections",
                "workers' union",
                "automated toll",
                "industry 4.0",
                "sustainable fishing",
                "dolphin-safe fishing",
                "airplane tours",
                "fitness incentive"}},
    PolicyMask{"special_policies", {}},
    PolicyMask{"event_policies",
               {"subsidised youth",
                "come one, come all",
                "match security",
                "band advertisement",
                "premium studio",
                "city park advertisement",
                "amusement park advertisement",
                "nature reserve advertisement",
                "zoo advertisement",
                "team 1 advertisement",
                "team 2 advertisement",
                "team 3 advertisement",
                "team 4 advertisement",
                "team 5 advertisement",
                "team 6 advertisement",
                "team 7 advertisement",
                "sponsor advertisement",
                "no need for earplugs",
                "zero-waste parade",
                "race advertisement"}},
    PolicyMask{"park_policies",
               {"animal ethics",
                "advertisement campaign",
                "main park",
                "fireworks ban",
                "fireworks boost",
                "night tours",
                "even more fun",
                "recycle garbage",
                "improved logistics",
                "work safety",
                "advanced automation",
                "student healthcare",
                "free lunch",
                "visiting scholars",
                "universal education",
                "free fan merchandise",
                "varsity sports advertisements",
                "sponsorship deal",
                "hotel discounts",
                "great maintenance",
                "car rentals",
                "slow driving",
                "sugar ban",
                "street music",
                "service points for everything"}},
};

const PolicyMask* find_mask(const ColumnBase& column) {
  const auto* found = std::ranges::find(masks, column.name(), &PolicyMask::column);
  return found == masks.end() ? nullptr : found;
}

}  // namespace

bool is_policy_mask(const ColumnBase& column) { return find_mask(column) != nullptr; }

std::string policy_name(const ColumnBase& mask, size_t bit) {
  const PolicyMask* known = find_mask(mask);
  if (known != nullptr && bit < known->bits.size() && !known->bits[bit].empty())
    return std::string(known->bits[bit]);
  return fmt::format("bit {} of {}", bit, mask.name());
}

}  // namespace cityvc
