#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/md5.hpp"
#include "base/text.hpp"
#include "package/binary.hpp"
#include "package/object_layouts.hpp"
#include "package/picture.hpp"
#include "scene/entry_codec.hpp"

namespace cityvc {
namespace {

struct Geometry {
  size_t vertices = 0;
  size_t triangles = 0;
  size_t submeshes = 0;
};

Geometry skip_geometry(BinaryReader& in) {
  const auto skip = [&](size_t item_size) {
    return in.take(in.count(item_size) * item_size).size() / item_size;
  };
  Geometry geometry{.vertices = skip(12)};
  // Colours, UVs, normals, tangents, bone weights and bind poses.
  for (const size_t item_size : {16, 8, 12, 16, 32, 64}) skip(item_size);
  geometry.submeshes = in.count(4);
  for (size_t i = 0; i < geometry.submeshes; ++i) geometry.triangles += skip(4) / 3;
  return geometry;
}

class Decoder {
 public:
  /// The game takes any byte but 0 for a null, and ignores what follows the last field. To be `forgiving` is
  /// to do the same, until a field of a guessed type makes it unsure that the reader is in step.
  Decoder(ByteView bytes, u16 format, bool forgiving)
      : bytes_(bytes), in_(bytes), format_(format), forgiving_(forgiving) {}

  DecodedEntry entry() {
    result_.components = list_value();
    if (component(true) == "GameObject") {
      for (size_t left = in_.count(1); left > 0; --left) component(false);
    }
    where.clear();
    const ByteView rest = in_.take(in_.left());
    if (!forgiving_ && std::ranges::any_of(rest, [](u8 byte) { return byte != 0; }))
      fail(ErrorCode::unsupported, "{} bytes follow its last field", rest.size());
    result_.padding = rest.size();
    result_.encoded = SharedBytes(encode_entry(result_.components.items, format_, {&result_}));
    if (!forgiving_ && !same_bytes(result_.encoded.view(), bytes_))
      fail(ErrorCode::unsupported, "it would not be written back as it is");
    return std::move(result_);
  }

  /// The last component and field that began.
  std::string where;

 private:
  std::string text() {
    std::string read = in_.text();
    if (!utf8::is_valid(read))
      fail(ErrorCode::unsupported, "the text before byte {} is not UTF-8", in_.position());
    return read;
  }

  /// Empty for a null.
  std::string header() {
    const auto is_null = in_.read<u8>();
    if (is_null == 1 || (forgiving_ && is_null != 0)) return {};
    std::string type = is_null == 0 ? text() : "";
    if (type.find(", ") == std::string::npos || type[0] == ',')
      fail(ErrorCode::unsupported, "no type is named before byte {}", in_.position());
    return type;
  }

  std::string component(bool is_first) {
    count_value();
    ComponentTypes types{header()};
    std::string type(types.type.empty() ? "Null" : short_type(types.type));
    where = type;
    SceneValue read = component_value(type);
    if (const ObjectLayout* layout = object_layout(type)) {
      members(*layout, read);
    } else if (!types.type.empty()) {
      if (is_first) add_field(read, "@name", text_value(text()));
      fields(type, read, types);
    }
    result_.components.items.push_back(std::move(read));
    result_.types.push_back(std::move(types));
    return type;
  }

  void fields(const std::string& owner, SceneValue& object, ComponentTypes& types) {
    constexpr size_t max_fields = 4096;
    const size_t count = in_.count(1);
    if (count > max_fields)
      fail(ErrorCode::unsupported, "it has more than the limit of {} fields", max_fields);
    for (size_t i = 0; i < count; ++i) {
      count_value();
      ComponentTypes::Field& field = types.fields.emplace_back();
      field.type = header();
      if (field.type.empty()) continue;
      const std::string name = text();
      field.key = name == "type" ? "@type" : name;
      where = fmt::format("{}.{} ({})", owner, name, short_type(field.type));
      if (name.empty() || object.find(field.key) != nullptr)
        fail(ErrorCode::unsupported, "its name is not its own");
      add_field(object, field.key, value(short_type(field.type)));
    }
  }

  void members(const ObjectLayout& layout, SceneValue& object) {
    for (const LayoutMember& member : layout) {
      if (member.is_in(format_)) add_field(object, member.name, value(member.type));
    }
  }

  void count_value() {
    if (++values_ > max_values_in_entry)
      fail(ErrorCode::unsupported, "it holds more than the limit of {} values", grouped(max_values_in_entry));
  }

  SceneValue list(size_t count, std::string_view type) {
    if (type.ends_with("[][]")) fail(ErrorCode::unsupported, "its lists are nested too deep");
    SceneValue items = list_value();
    for (size_t i = 0; i < count; ++i) items.items.push_back(value(type));
    return items;
  }

  SceneValue value(std::string_view declared) {
    count_value();
    const std::string_view type = stored_as(declared);
    if (type != declared && (type == "i32" || type == "text") && !declared.starts_with("System."))
      forgiving_ = false;
    if (type == "f32") return float_value(in_.read<float>());
    if (type == "f64") return number_value(in_.read<double>());
    if (type == "bool") return truth_value(in_.read<u8>() != 0);
    if (type == "text") return text_value(text());
    if (type.ends_with("[]")) return list(in_.count(1), type.substr(0, type.size() - 2));
    if (const size_t count = float_count(type)) return list(count, "f32");
    if (type == "property") return property();
    if (type == "bytes" || type == "pixels" || type == "geometry") return blob(type);
    SceneValue read = object_value();
    if (const ObjectLayout* layout = object_layout(type)) {
      members(*layout, read);
    } else if (!visit_whole_type(type, [&](auto zero) { read = whole(in_.read<decltype(zero)>()); })) {
      fail(ErrorCode::unsupported, "its type is unknown");
    }
    return read;
  }

  template <class Whole>
  static SceneValue whole(Whole number) {
    const auto near = static_cast<double>(number);
    return std::abs(near) < exact_integer_end ? number_value(near) : text_value(std::to_string(number));
  }

  SceneValue property() {
    const auto kind = in_.read<u32>();
    if (kind >= property_kinds.size()) fail(ErrorCode::unsupported, "a property is of kind {}", kind);
    const auto [key, type] = property_kinds[kind];
    SceneValue read = object_value();
    add_field(read, "name", text_value(text()));
    add_field(read, key, key == "texture" && in_.read<u8>() != 0 ? SceneValue() : value(type));
    return read;
  }

  SceneValue blob(std::string_view type) {
    ByteView bytes;
    if (type == "geometry") {
      const size_t start = in_.position();
      skip_geometry(in_);
      bytes = bytes_.subspan(start, in_.position() - start);
    } else {
      const size_t item_size = type == "pixels" ? 16 : 1;
      bytes = in_.take(in_.count(item_size) * item_size);
    }
    SceneValue description = describe_blob(bytes, type);
    result_.blobs[description.at("md5").text] = bytes;
    return description;
  }

  ByteView bytes_;
  BinaryReader in_;
  u16 format_;
  bool forgiving_;
  size_t values_ = 0;
  DecodedEntry result_;
};

DecodedEntry undecoded(const SharedBytes& content, std::string problem) {
  const ByteView bytes = content.view();
  DecodedEntry entry{.components = list_value(), .encoded = content, .problem = std::move(problem)};
  SceneValue component = component_value(entry.problem.empty() ? "Data" : "Opaque");
  add_field(component, "data", describe_blob(bytes, "bytes"));
  entry.blobs[component.at("data").at("md5").text] = bytes;
  if (!entry.problem.empty()) {
    SceneValue references = list_value();
    for (const size_t at : checksum_positions(bytes))
      references.items.push_back(text_value(std::string(as_text(bytes).substr(at, checksum_size))));
    add_field(component, "references", std::move(references));
  }
  entry.components.items.push_back(std::move(component));
  return entry;
}

}  // namespace

size_t float_count(std::string_view type) {
  size_t count = 0;
  if (type.starts_with("f32x")) std::from_chars(type.data() + 4, type.data() + type.size(), count);
  return count;
}

SceneValue describe_blob(ByteView bytes, std::string_view type) {
  SceneValue description = object_value();
  const auto add = [&](std::string_view key, size_t number) {
    add_field(description, key, number_value(static_cast<double>(number)));
  };
  if (type == "geometry") {
    BinaryReader in(bytes);
    const Geometry geometry = skip_geometry(in);
    add("vertices", geometry.vertices);
    add("triangles", geometry.triangles);
    add("submeshes", geometry.submeshes);
  } else if (const auto picture = recognise_picture(bytes)) {
    add_field(description, "format", text_value(std::string(picture->extension)));
    add("width", picture->width);
    add("height", picture->height);
  }
  add("bytes", bytes.size());
  add_field(description, "md5", text_value(md5_hex(bytes)));
  return description;
}

std::vector<size_t> checksum_positions(ByteView bytes) {
  const std::string_view text = as_text(bytes);
  std::vector<size_t> positions;
  for (size_t at = 1; at + checksum_size <= text.size(); ++at) {
    if (bytes[at - 1] == checksum_size &&
        text.substr(at, checksum_size).find_first_not_of("0123456789abcdef") == std::string_view::npos) {
      positions.push_back(at);
    }
  }
  return positions;
}

DecodedEntry decode_entry(const Entry& entry, u16 format) {
  const ByteView bytes = entry.bytes.view();
  // Between these lie text, assemblies, streams and locales, which are no objects.
  if (entry.type > EntryType::mesh && entry.type < EntryType::map_metadata) return undecoded(entry.bytes, "");
  std::string problem;
  for (const bool forgiving : {false, true}) {
    if (forgiving && entry.checksum_holds()) break;
    Decoder decoder(bytes, format, forgiving);
    try {
      DecodedEntry decoded = decoder.entry();
      if (!forgiving) decoded.encoded = entry.bytes;
      return decoded;
    } catch (const Error& error) {
      problem = (decoder.where.empty() ? "" : "at or after " + decoder.where + ": ") + error.what();
    }
  }
  return undecoded(entry.bytes, problem);
}

}  // namespace cityvc
