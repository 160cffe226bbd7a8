#include "package/object_layouts.hpp"

#include <map>

namespace cityvc {

std::string_view short_type(std::string_view qualified) {
  constexpr std::string_view engine = "UnityEngine.";
  if (qualified.starts_with(engine)) qualified.remove_prefix(engine.size());
  return qualified.substr(0, qualified.find(','));
}

const ObjectLayout* object_layout(std::string_view type) {
  // clang-format off
  static const std::map<std::string_view, ObjectLayout> layouts{
      // Unity's own objects and components.
      {"GameObject", {{"name", "text"}, {"tag", "text"}, {"layer", "i32"}, {"active", "bool"}}},
      {"Transform", {{"position", "f32x3"}, {"rotation", "f32x4"}, {"scale", "f32x3"}}},
      {"MeshFilter", {{"mesh", "text"}}},
      {"MeshRenderer", {{"materials", "text[]"}}},
      {"SkinnedMeshRenderer", {{"materials", "text[]"}, {"mesh", "text"}}},
      {"Animator", {{"applyRootMotion", "bool"}, {"updateMode", "i32"}, {"cullingMode", "i32"}}},
      {"Mesh", {{"name", "text"}, {"geometry", "geometry"}}},
      {"Material", {{"name", "text"}, {"shader", "text"}, {"properties", "property[]"}}},
      {"Texture2D", {{"name", "text"}, {"linear", "bool"}, {"anisoLevel", "i32", 6}, {"image", "bytes"}}},
      // Buildings.
      {"BuildingInfo+Prop", {{"m_prop", "text"}, {"m_tree", "text"}, {"m_position", "f32x3"},
          {"m_angle", "f32"}, {"m_probability", "i32"}, {"m_fixedHeight", "bool"}}},
      {"BuildingInfo+PathInfo", {{"m_netInfo", "text"}, {"m_nodes", "f32x3[]"},
          {"m_curveTargets", "f32x3[]"}, {"m_invertSegments", "bool"}, {"m_maxSnapDistance", "f32"},
          {"m_forbidLaneConnection", "bool[]", 5}, {"m_trafficLights", "i32[]", 5},
          {"m_yieldSigns", "bool[]", 5}, {"m_isInvertible", "bool", 11}, {"m_isUpgradeable", "bool", 11}}},
      {"BuildingInfo+SubInfo", {{"m_buildingInfo", "text"}, {"m_position", "f32x3"}, {"m_angle", "f32"},
          {"m_fixedHeight", "bool"}}},
      {"BuildingInfo+MeshInfo", {{"m_subInfo", "text"}, {"m_flagsForbidden", "i32"},
          {"m_flagsRequired", "i32"}, {"m_flagsRequired2", "i32", 9}, {"m_position", "f32x3"},
          {"m_angle", "f32"}}},
      {"BuildingAI+SpawnPoint", {{"m_position", "f32x3"}, {"m_target", "f32x3"},
          {"m_vehicleCategoryPart1", "i32"}, {"m_vehicleCategoryPart2", "i32"}}},
      {"DepotAI+SpawnPoint", {{"m_position", "f32x3"}, {"m_target", "f32x3"}}},
      {"MessageInfo", {{"m_firstID1", "text"}, {"m_firstID2", "text"}, {"m_repeatID1", "text"},
          {"m_repeatID2", "text"}}},
      // Props and trees.
      {"PropInfo+Variation", {{"m_prop", "text"}, {"m_probability", "i32"}}},
      {"PropInfo+Effect", {{"m_effect", "text"}, {"m_position", "f32x3"}, {"m_direction", "f32x3"}}},
      {"PropInfo+ParkingSpace", {{"m_position", "f32x3"}, {"m_direction", "f32x3"}, {"m_size", "f32x3"}}},
      {"PropInfo+SpecialPlace", {{"m_specialFlags", "i32"}, {"m_position", "f32x3"},
          {"m_direction", "f32x3"}}},
      {"TreeInfo+Variation", {{"m_tree", "text"}, {"m_probability", "i32"}}},
      // Vehicles.
      {"VehicleInfo+Effect", {{"m_effect", "text"}, {"m_parkedFlagsForbidden", "i32"},
          {"m_parkedFlagsRequired", "i32"}, {"m_vehicleFlagsForbidden", "i32"},
          {"m_vehicleFlagsRequired", "i32"}, {"m_vehicleFlagsForbidden2", "i32", 10},
          {"m_vehicleFlagsRequired2", "i32", 10}}},
      {"VehicleInfo+VehicleDoor", {{"m_type", "i32"}, {"m_location", "f32x3"}}},
      {"VehicleInfo+VehicleTrailer", {{"m_info", "text"}, {"m_probability", "i32"},
          {"m_invertProbability", "i32"}}},
      {"VehicleInfo+MeshInfo", {{"m_subInfo", "text"}, {"m_vehicleFlagsForbidden", "i32"},
          {"m_vehicleFlagsRequired", "i32"}, {"m_parkedFlagsForbidden", "i32"},
          {"m_parkedFlagsRequired", "i32"}}},
      // Networks.
      {"NetInfo+Lane", {{"m_position", "f32"}, {"m_width", "f32"}, {"m_verticalOffset", "f32"},
          {"m_stopOffset", "f32"}, {"m_speedLimit", "f32"}, {"m_direction", "i32"}, {"m_laneType", "i32"},
          {"m_vehicleType", "i32"}, {"m_stopType", "i32"}, {"m_laneProps", "NetLaneProps+Prop[]"},
          {"m_allowConnect", "bool"}, {"m_useTerrainHeight", "bool"}, {"m_centerPlatform", "bool"},
          {"m_elevated", "bool"}, {"m_vehicleCategoryPart1", "i32", 9},
          {"m_vehicleCategoryPart2", "i32", 9}}},
      {"NetLaneProps", {{"m_props", "NetLaneProps+Prop[]"}}},
      {"NetLaneProps+Prop", {{"m_flagsRequired", "i32"}, {"m_flagsForbidden", "i32"},
          {"m_startFlagsRequired", "i32"}, {"m_startFlagsForbidden", "i32"}, {"m_endFlagsRequired", "i32"},
          {"m_endFlagsForbidden", "i32"}, {"m_colorMode", "i32"}, {"m_prop", "text"}, {"m_tree", "text"},
          {"m_position", "f32x3"}, {"m_angle", "f32"}, {"m_segmentOffset", "f32"},
          {"m_repeatDistance", "f32"}, {"m_minLength", "f32"}, {"m_cornerAngle", "f32"},
          {"m_probability", "i32"}, {"m_upgradable", "bool", 8}, {"m_startFlagsRequired2", "i32", 9},
          {"m_startFlagsForbidden2", "i32", 9}, {"m_endFlagsRequired2", "i32", 9},
          {"m_endFlagsForbidden2", "i32", 9}}},
      {"NetInfo+Segment", {{"m_mesh", "text"}, {"m_material", "text"}, {"m_lodMesh", "text"},
          {"m_lodMaterial", "text"}, {"m_forwardRequired", "i32"}, {"m_forwardForbidden", "i32"},
          {"m_backwardRequired", "i32"}, {"m_backwardForbidden", "i32"}, {"m_forwardRequired2", "i32", 11},
          {"m_forwardForbidden2", "i32", 11}, {"m_backwardRequired2", "i32", 11},
          {"m_backwardForbidden2", "i32", 11}, {"m_emptyTransparent", "bool"},
          {"m_disableBendNodes", "bool"}}},
      {"NetInfo+Node", {{"m_mesh", "text"}, {"m_material", "text"}, {"m_lodMesh", "text"},
          {"m_lodMaterial", "text"}, {"m_flagsRequired", "i32"}, {"m_flagsForbidden", "i32"},
          {"m_connectGroup", "i32"}, {"m_directConnect", "bool"}, {"m_emptyTransparent", "bool"},
          {"m_flagsRequired2", "i32", 9}, {"m_flagsForbidden2", "i32", 9}, {"m_tagsRequired", "text[]", 9},
          {"m_tagsForbidden", "text[]", 9}, {"m_forbidAnyTags", "bool", 9}, {"m_minSameTags", "u8", 9},
          {"m_maxSameTags", "u8", 9}, {"m_minOtherTags", "u8", 9}, {"m_maxOtherTags", "u8", 9}}},
      // Races and parades.
      {"RaceEventAI+TierInfo", {{"m_maxParticipants", "i32"}, {"m_prizePool", "i32"}}},
      {"CitizenColors+ColorSet", {{"m_name", "text"}, {"m_colors", "f32x4[]"}}},
      {"ParadeGroupInfo+Prop", {{"m_prop", "text"}, {"m_position", "f32x3"}, {"m_angle", "f32"}}},
      {"ParadeGroupInfo+Performer", {{"m_citizen", "text"}, {"m_position", "f32x3"}, {"m_angle", "f32"},
          {"m_propName", "text"}}},
      {"ParadeGroupInfo+Vehicle", {{"m_vehicle", "text"}, {"m_position", "f32x3"}, {"m_angle", "f32"},
          {"m_performers", "ParadeGroupInfo+Performer[]"}, {"m_props", "ParadeGroupInfo+Prop[]"}}},
      // Thumbnails and metadata.
      {"ColossalFramework.UI.UITextureAtlas", {{"name", "text"}, {"width", "i32", 0, 3},
          {"height", "i32", 0, 3}, {"pixels", "pixels", 0, 3}, {"image", "bytes", 4}, {"shader", "text"},
          {"padding", "i32"}, {"sprites", "UITextureAtlas+Sprite[]"}}},
      {"UITextureAtlas+Sprite", {{"region", "f32x4"}, {"name", "text"}}},
      {"ModInfo", {{"modName", "text"}, {"modWorkshopID", "u64"}}},
      {"DisasterProperties+DisasterSettings", {{"m_disasterName", "text"}, {"m_randomProbability", "i32"}}},
      {"System.Collections.Generic.Dictionary`2[[System.String", {{"items", "ModData[]"}}},
      {"ModData", {{"key", "text"}, {"value", "bytes"}}},
  };
  // clang-format on
  const auto found = layouts.find(type == "ColossalFramework.Importers.Image" ? "Texture2D" : type);
  return found == layouts.end() ? nullptr : &found->second;
}

std::string_view stored_as(std::string_view type) {
  static const std::map<std::string_view, std::string_view> primitives{
      {"System.Boolean", "bool"},
      {"System.Byte", "u8"},
      {"System.SByte", "i8"},
      {"System.Int16", "i16"},
      {"System.UInt16", "u16"},
      {"System.Int32", "i32"},
      {"System.UInt32", "u32"},
      {"System.Int64", "i64"},
      {"System.UInt64", "u64"},
      {"System.Single", "f32"},
      {"System.Double", "f64"},
      {"System.String", "text"},
      {"System.DateTime", "text"},
      {"System.Byte[]", "bytes"},
      {"Vector2", "f32x2"},
      {"Vector3", "f32x3"},
      {"Vector4", "f32x4"},
      {"Quaternion", "f32x4"},
      {"Color", "f32x4"},
      {"Matrix4x4", "f32x16"},
      {"ItemClass", "text"},
      {"GameObject", "text"},
      {"Mesh", "text"},
      {"Material", "text"},
      {"Texture2D", "text"},
      {"ColossalFramework.Packaging.Package+Asset", "text"}};
  if (const auto found = primitives.find(type); found != primitives.end()) return found->second;
  if (type.empty() || (type[0] >= 'a' && type[0] <= 'z') || type.ends_with("[]") ||
      object_layout(type) != nullptr)
    return type;
  // Prefabs, milestones and scriptable objects are written as a name or a checksum.
  for (const std::string_view ending : {"Info", "InfoGen", "Milestone", "Effect", "Colors"}) {
    if (type.ends_with(ending) && type.find('+') == std::string_view::npos) return "text";
  }
  // The game has hundreds of enumerations, all written as an i32. A type that is none puts the reader out of
  // step, so that the next field's header fails.
  return "i32";
}

}  // namespace cityvc
