#include "package/metadata.hpp"

#include "base/error.hpp"
#include "package/binary.hpp"

namespace cityvc {
namespace {

constexpr std::string_view asset_type = "ColossalFramework.Packaging.Package+Asset";

std::vector<ModInfo> read_mods(BinaryReader& in) {
  std::vector<ModInfo> mods(in.count(1 + sizeof(u64)));
  for (ModInfo& mod : mods) {
    mod.name = in.text();
    mod.workshop_id = in.read<u64>();
  }
  return mods;
}

std::optional<Metadata::Value> read_value(BinaryReader& in, std::string_view qualified_type) {
  const std::string_view type = qualified_type.substr(0, qualified_type.find(','));
  if (type == "System.String" || type == "System.DateTime" || type == asset_type) return in.text();
  if (type == "System.Boolean") return in.read<u8>() != 0;
  if (type == "System.Byte") return in.read<u8>();
  if (type == "System.Int32") return in.read<i32>();
  if (type == "System.UInt32") return in.read<u32>();
  if (type == "System.Int64") return in.read<i64>();
  if (type == "System.UInt64") return in.read<u64>();
  if (type == "System.Single") return in.read<float>();
  if (type == "ModInfo[]") return read_mods(in);
  return std::nullopt;
}

struct ValueWriter {
  BinaryWriter& out;

  void operator()(std::monostate /*null*/) const {}
  void operator()(const std::string& text) const { out.text(text); }
  void operator()(const std::vector<ModInfo>& mods) const {
    out.write(static_cast<i32>(mods.size()));
    for (const ModInfo& mod : mods) {
      out.text(mod.name);
      out.write(mod.workshop_id);
    }
  }
  template <class Number>
  void operator()(Number number) const {
    out.write(number);
  }
};

template <class T>
T value_of(const Metadata& metadata, std::string_view name) {
  for (const auto& field : metadata.fields) {
    if (const T* value = std::get_if<T>(&field.value); value != nullptr && field.name == name) return *value;
  }
  return {};
}

}  // namespace

Metadata Metadata::parse(ByteView entry) {
  BinaryReader in(entry);
  if (in.read<u8>() != 0) fail(ErrorCode::damaged, "the metadata entry is null");
  Metadata metadata;
  metadata.type = in.text();
  metadata.name = in.text();
  // The game's metadata classes have a few dozen fields; the rest of a longer list stays unread.
  constexpr size_t most_fields = 1000;
  size_t parsed_to = 0;
  for (metadata.unread_fields = in.count(1);; --metadata.unread_fields) {
    parsed_to = in.position();
    if (metadata.unread_fields == 0 || metadata.fields.size() == most_fields) break;
    Field field;
    if (in.read<u8>() == 0) {
      field.type = in.text();
      field.name = in.text();
      auto value = read_value(in, field.type);
      if (!value) break;
      field.value = std::move(*value);
    }
    metadata.fields.push_back(std::move(field));
  }
  metadata.unread = as_text(entry.subspan(parsed_to));
  return metadata;
}

Metadata Metadata::for_save(const std::string& city_name, const std::string& data_checksum) {
  const auto system = [](std::string_view name) {
    return fmt::format(
        "System.{}, mscorlib, Version=2.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089", name);
  };
  const auto game = [](std::string_view name) {
    return fmt::format("{}, Assembly-CSharp, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null", name);
  };
  const std::string asset =
      fmt::format("{}, ColossalManaged, Version=0.3.0.0, Culture=neutral, PublicKeyToken=null", asset_type);
  return {game("SaveGameMetaData"),
          city_name,
          {{system("String"), "cityName", city_name},
           {system("DateTime"), "timeStamp", std::string("2026-01-01T12:00:00.0000000+00:00")},
           {system("String"), "population", std::string("0")},
           {system("String"), "cash", std::string("0")},
           {system("String"), "environment", std::string("Sunny")},
           {system("Boolean"), "achievementsDisabled", true},
           {game("ModInfo[]"), "mods", std::vector<ModInfo>()},
           {game("ModInfo[]"), "assets", std::vector<ModInfo>()},
           {asset, "assetRef", data_checksum}}};
}

SharedBytes Metadata::to_bytes() const {
  BinaryWriter out;
  out.write<u8>(0);
  out.text(type);
  out.text(name);
  out.write(static_cast<i32>(fields.size() + unread_fields));
  for (const Field& field : fields) {
    const bool null = std::holds_alternative<std::monostate>(field.value);
    out.write<u8>(null ? 1 : 0);
    if (null) continue;
    out.text(field.type);
    out.text(field.name);
    std::visit(ValueWriter{out}, field.value);
  }
  out.bytes.append(as_bytes(unread));
  return SharedBytes(std::move(out.bytes));
}

std::string Metadata::text(std::string_view field) const { return value_of<std::string>(*this, field); }

std::vector<ModInfo> Metadata::list(std::string_view field) const {
  return value_of<std::vector<ModInfo>>(*this, field);
}

bool Metadata::set(std::string_view field, Value value) {
  for (Field& candidate : fields) {
    if (candidate.name != field || candidate.value.index() != value.index()) continue;
    candidate.value = std::move(value);
    return true;
  }
  return false;
}

}  // namespace cityvc
