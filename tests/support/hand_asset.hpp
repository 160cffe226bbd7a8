#pragma once

// An asset package written byte by byte, without the layouts that read it.

#include "package/binary.hpp"
#include "package/package.hpp"

namespace cityvc::test {

struct HandAsset {
  u16 format = 8;
  float shine = 0.5F;
  i32 width = 2;
  std::string picture = "first";
  /// Gives the building a component that cannot be decoded.
  bool with_mystery = false;

  SharedBytes bytes() const {
    Package package{.format = format, .name = "Hut", .main_entry = "Hut"};
    const auto add = [&](const std::string& name, EntryType type, BinaryWriter out) {
      Entry& entry = package.entries.emplace_back(Entry::make(name, type, SharedBytes(std::move(out.bytes))));
      if (!name.starts_with("Hut")) entry.name += " - " + entry.checksum;
      return entry.checksum;
    };
    const std::string skin = add("../skin", EntryType::texture, texture());
    const std::string paint = add("Paint", EntryType::material, material(skin));
    const std::string data = add("Hut_Data", EntryType::object, building(paint));
    BinaryWriter out;
    begin(out, "CustomAssetMetaData", "Hut");
    out.write<i32>(2);
    begin(out, "CustomAssetMetaData+Type", "type");
    out.write<i32>(3);
    begin(out, "ColossalFramework.Packaging.Package+Asset", "assetRef");
    out.text(data);
    out.bytes.extend(5);
    add("Hut", EntryType::asset_metadata, std::move(out));
    return package.to_bytes();
  }

 private:
  static void begin(BinaryWriter& out, const std::string& type, const std::string& name = {}) {
    out.write<u8>(0);
    out.text(type + ", Some-Assembly, Version=0.0.0.0");
    if (!name.empty()) out.text(name);
  }

  BinaryWriter texture() const {
    BinaryWriter out;
    begin(out, "UnityEngine.Texture2D", "skin");
    out.write<u8>(0);
    if (format >= 6) out.write<i32>(1);
    const std::string image = "DDS " + std::string(20, '\0') + picture;
    out.write(static_cast<i32>(image.size()));
    out.bytes.append(as_bytes(image));
    return out;
  }

  BinaryWriter material(const std::string& skin) const {
    BinaryWriter out;
    begin(out, "UnityEngine.Material", "Paint");
    out.text("Custom/Buildings");
    for (const i32 count_then_kind : {2, 2}) out.write(count_then_kind);
    out.text("_Shine");
    out.write(shine);
    out.write<i32>(3);
    out.text("_MainTex");
    out.write<u8>(0);
    out.text(skin);
    return out;
  }

  BinaryWriter building(const std::string& paint) const {
    BinaryWriter out;
    begin(out, "UnityEngine.GameObject", "Hut_Data");
    out.text("Untagged");
    out.write<i32>(11);
    out.write<u8>(1);
    out.write<i32>(with_mystery ? 3 : 2);
    begin(out, "UnityEngine.MeshRenderer");
    out.write<i32>(1);
    out.text(paint);
    begin(out, "BuildingInfo");
    out.write<i32>(3);
    out.write<u8>(1);
    begin(out, "System.Int32", "m_cellWidth");
    out.write(width);
    begin(out, "BuildingInfo+PathInfo[]", "m_paths");
    out.write<i32>(1);
    out.text("Basic Road");
    out.bytes.extend(4 + 4 + 1);
    out.write(7.5F);
    out.bytes.extend((format >= 5 ? 12 : 0) + (format >= 11 ? 2 : 0));
    if (with_mystery) {
      begin(out, "UnityEngine.Cloth");
      out.text("not a list of fields");
    }
    return out;
  }
};

}  // namespace cityvc::test
