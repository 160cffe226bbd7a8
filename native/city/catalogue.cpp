#include "city/catalogue.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cityvc {
namespace {

constexpr std::string_view built_in_table =
#include "prefabs.tsv.inc"
    ;

enum Cell : u8 {
  kind,
  name,
  ai,
  service,
  sub_service,
  level,
  placement,
  family,
  half_width,
  lanes,
  directions,
  cell_count
};
constexpr std::array<std::string_view, cell_count> headings{"kind",        "name",  "ai",        "service",
                                                            "sub_service", "level", "placement", "class",
                                                            "half_width",  "lanes", "directions"};
using Cells = std::array<std::string_view, cell_count>;

bool has(std::string_view text, std::string_view word) { return text.find(word) != std::string_view::npos; }

bool has_any(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return has(text, word); });
}

std::string_view cut(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

template <class Number>
Number parse_number(const Cells& cells, Cell cell, Number most) {
  const std::string_view text = cells.at(cell);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (!text.empty() &&
      (error != std::errc() || end != text.data() + text.size() || !(value >= 0 && value <= most))) {
    fail(ErrorCode::invalid, "{} is \"{}\", not a number from 0 to {} (with a point for decimals)",
         headings.at(cell), printable(text), most);
  }
  return value;
}

NetType net_type_of(std::string_view net_ai) {
  if (has_any(net_ai, {"Road", "DamAI"})) return NetType::road;
  if (has(net_ai, "MetroTrack")) return NetType::metro;
  if (has_any(net_ai, {"Track", "CableCar"})) return NetType::rail;
  if (has(net_ai, "Pedestrian")) return NetType::footpath;
  if (has(net_ai, "WaterPipe")) return NetType::pipe;
  if (has(net_ai, "PowerLine")) return NetType::power_line;
  if (has(net_ai, "TransportLine")) return NetType::transit_link;
  if (has_any(net_ai, {"Ship", "Ferry", "Fishing"})) return NetType::ship;
  if (has_any(net_ai, {"Flight", "Runway", "Taxiway", "Blimp", "Helicopter"})) return NetType::air;
  return has(net_ai, "PathAI") ? NetType::connection : NetType::landscape;
}

NetInfo net_row(const Cells& cells) {
  return {.type = cells[family] == "Transport Connection" ? NetType::connection : net_type_of(cells[ai]),
          .level = has(cells[ai], "Tunnel")                  ? NetLevel::tunnel
                   : has_any(cells[ai], {"Bridge", "DamAI"}) ? NetLevel::bridge
                                                             : NetLevel::ground,
          .family = cells[family].substr(0, cells[family].find(" Tunnel")),
          .highway = has(cells[family], "Highway"),
          .half_width = parse_number<float>(cells, half_width, 200),
          .lanes = static_cast<u8>(parse_number<int>(cells, lanes, 255)),
          .forward = cells[directions] == "both" || cells[directions] == "forward",
          .backward = cells[directions] == "both" || cells[directions] == "backward"};
}

BuildingInfo building_row(const Cells& cells) {
  const std::string_view how = cells[placement];
  if (how != "Manual" && how != "Automatic" && how != "Procedural") {
    fail(ErrorCode::invalid, "placement is \"{}\", not Manual, Automatic or Procedural", printable(how));
  }
  return {how == "Manual"      ? Placement::placed
          : how == "Automatic" ? Placement::zoned
                               : Placement::part,
          cells[ai], cells[service], cells[sub_service],
          static_cast<u8>(parse_number<int>(cells, level, 255))};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
  return lower;
}

NetType guess_net_type(std::string_view words) {
  if (has(words, "power line")) return NetType::power_line;
  if (words.ends_with(" line")) return NetType::transit_link;
  if (has(words, "pipe")) return NetType::pipe;
  if (has_any(words, {"road", "street", "avenue", "highway", "expressway", "ramp"})) return NetType::road;
  if (has(words, "connection")) return NetType::connection;
  if (has(words, "metro")) return NetType::metro;
  if (has_any(words, {"track", "rail", "train", "tram"})) return NetType::rail;
  if (has_any(words, {"ship", "ferry", "fishing"})) return NetType::ship;
  if (has_any(words, {"airplane", "blimp", "helicopter", "runway", "taxiway"})) return NetType::air;
  if (has_any(words, {"pedestrian", "path", "bicycle"})) return NetType::footpath;
  if (has_any(words, {"fence", "wall", "quay", "canal", "hedge", "barrier", "line"}))
    return NetType::landscape;
  return NetType::road;
}

/// Base-game growables are named like "L2 3x4 Detached02".
BuildingInfo guess_zoned(std::string_view words) {
  const bool high = words.front() == 'h';
  BuildingInfo info{
      Placement::zoned, {}, "Industrial", "IndustrialGeneric", static_cast<u8>(words[1] - '0'), true};
  if (has_any(words, {"detached", "villa", "tenement", "highrise", "house"})) {
    info.service = "Residential";
    info.sub_service = high ? "ResidentialHigh" : "ResidentialLow";
  } else if (has_any(words, {"shop", "hotel"}) && !has(words, "sweatshop")) {
    info.service = "Commercial";
    info.sub_service = high ? "CommercialHigh" : "CommercialLow";
  } else if (has(words, "office")) {
    info.service = "Office";
    info.sub_service = "OfficeGeneric";
  }
  return info;
}

}  // namespace

const std::shared_ptr<const Catalogue>& Catalogue::built_in() {
  static const std::shared_ptr<const Catalogue> instance = [] {
    auto catalogue = std::make_shared<Catalogue>();
    catalogue->read(built_in_table, "the built-in catalogue");
    return catalogue;
  }();
  return instance;
}

std::shared_ptr<const Catalogue> Catalogue::extended(std::string table, std::string_view label) const {
  auto catalogue = std::make_shared<Catalogue>(*this);
  catalogue->read(*catalogue->texts_.emplace_back(std::make_shared<std::string>(std::move(table))), label);
  return catalogue;
}

void Catalogue::read(std::string_view table, std::string_view label) {
  if (table.starts_with("\xEF\xBB\xBF")) table.remove_prefix(3);
  std::vector<size_t> cell_of_column;
  for (size_t line_number = 1; !table.empty(); ++line_number) {
    std::string_view line = cut(table, '\n');
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.find_first_not_of(" \t") == std::string_view::npos || line.front() == '#') continue;
    try {
      if (cell_of_column.empty()) {
        while (!line.empty())
          cell_of_column.push_back(std::ranges::find(headings, cut(line, '\t')) - headings.begin());
        if (std::ranges::count(cell_of_column, kind) != 1 || std::ranges::count(cell_of_column, name) != 1) {
          fail(ErrorCode::invalid,
               "expected tab-separated UTF-8 headings that include \"kind\" and \"name\"");
        }
        continue;
      }
      Cells cells;
      for (const size_t cell : cell_of_column) {
        const std::string_view text = cut(line, '\t');
        if (cell < cell_count) cells.at(cell) = text;
      }
      if (cells[kind] == "net") {
        nets_[cells[name]] = net_row(cells);
      } else if (cells[kind] == "building") {
        buildings_[cells[name]] = building_row(cells);
      } else {
        fail(ErrorCode::invalid, "kind is \"{}\", not net or building", printable(cells[kind]));
      }
    } catch (const Error& error) {
      fail(ErrorCode::invalid, "{}: line {}: {}", label, line_number, error.what());
    }
  }
  if (cell_of_column.empty()) fail(ErrorCode::invalid, "{}: the catalogue is empty", label);
}

NetInfo Catalogue::net(std::string_view prefab) const {
  if (const auto found = nets_.find(prefab); found != nets_.end()) return found->second;
  const std::string words = lower_case(display_name(prefab));
  NetInfo info{.type = guess_net_type(words), .highway = has_any(words, {"highway", "expressway", "ramp"})};
  if (info.type != NetType::road) info = {.type = info.type, .half_width = 4, .lanes = 2};
  info.backward = !has_any(words, {"oneway", "one way", "1 way"}) && (!info.highway || has(words, "twoway"));
  // A variant such as "Medium Road Elevated Tram" takes after the longest listed name that it starts with.
  for (size_t end = prefab.rfind(' '); end != std::string_view::npos && end > 0;
       end = prefab.rfind(' ', end - 1)) {
    if (const auto found = nets_.find(prefab.substr(0, end)); found != nets_.end()) {
      info = found->second;
      break;
    }
  }
  if (has_any(words, {"elevated", "bridge"})) info.level = NetLevel::bridge;
  if (has_any(words, {"tunnel", "slope"})) info.level = NetLevel::tunnel;
  info.guessed = true;
  return info;
}

BuildingInfo Catalogue::building(std::string_view prefab) const {
  if (const auto found = buildings_.find(prefab); found != buildings_.end()) return found->second;
  const std::string words = lower_case(display_name(prefab));
  const bool sized = words.size() > 5 && (words[0] == 'l' || words[0] == 'h') && words[1] >= '1' &&
                     words[1] <= '5' && (words[2] == ' ' || words[2] == '_');
  if (sized) return guess_zoned(words);
  return {.placement = Placement::unknown, .guessed = true};
}

std::string_view display_name(std::string_view prefab) {
  if (prefab.ends_with("_Data")) prefab.remove_suffix(5);
  const size_t dot = prefab.find_first_not_of("0123456789");
  if (dot > 0 && dot != std::string_view::npos && prefab[dot] == '.') prefab.remove_prefix(dot + 1);
  return prefab;
}

}  // namespace cityvc
