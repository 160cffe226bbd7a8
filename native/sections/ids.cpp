#include "sections/ids.hpp"

namespace cityvc {

std::string_view kind_name(Kind kind) {
  switch (kind) {
    case Kind::building: return "building";
    case Kind::vehicle: return "vehicle";
    case Kind::district: return "district";
    case Kind::citizen: return "citizen";
    case Kind::node: return "node";
    case Kind::segment: return "segment";
    case Kind::parked_vehicle: return "parked vehicle";
    case Kind::line: return "transit line";
    case Kind::citizen_instance: return "citizen instance";
    case Kind::prop: return "prop";
    case Kind::tree: return "tree";
    case Kind::event: return "event";
    case Kind::lane: return "lane";
    case Kind::disaster: return "disaster";
    case Kind::radio_channel: return "radio channel";
    case Kind::radio_content: return "radio programme";
    case Kind::park: return "park area";
    case Kind::zone_block: return "zone block";
    case Kind::path: return "path unit";
    case Kind::citizen_unit: return "citizen unit";
    case Kind::water_source: return "water source";
    case Kind::event_route: return "event route";
    case Kind::investment: return "investment";
    case Kind::cell: return "cell";
    default: return "object";
  }
}

}  // namespace cityvc
