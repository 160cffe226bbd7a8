#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"
#include "package/binary.hpp"
#include "package/object_layouts.hpp"
#include "scene/entry_codec.hpp"

namespace cityvc {
namespace {

/// Puts the place of a value before the message of what is wrong with it.
template <class Work>
void within(const std::string& place, Work work) {
  try {
    work();
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "{}: {}", printable(place), error.what());
  }
}

class Encoder {
 public:
  Encoder(u16 format, const std::vector<const DecodedEntry*>& known) : format_(format), known_(known) {}

  Buffer entry(std::span<const SceneValue> components) {
    if (components.empty()) fail(ErrorCode::invalid, "has no component but its Entry");
    const std::string& first = components[0].at("type").text;
    if (first != "GameObject" && components.size() > 1)
      fail(ErrorCode::invalid, "only a GameObject can be followed by more components");
    if (first == "Data" || first == "Opaque") return undecoded(components[0]);
    std::map<std::string, size_t> seen;
    for (size_t i = 0; i < components.size(); ++i) {
      const std::string& type = components[i].at("type").text;
      within(type, [&] { component(components[i], seen[type]++, i == 0); });
      if (i == 0 && type == "GameObject") out_.write(static_cast<i32>(components.size() - 1));
    }
    if (!known_.empty()) out_.bytes.extend(known_[0]->padding);
    return std::move(out_.bytes);
  }

 private:
  Buffer undecoded(const SceneValue& component) {
    const ByteView bytes = blob(component.at("data"), "bytes");
    out_.bytes.append(bytes);
    if (component.at("type").text == "Data") return std::move(out_.bytes);
    const std::vector<size_t> positions = checksum_positions(bytes);
    const auto& references = component.at("references").as_list(positions.size());
    for (size_t i = 0; i < positions.size(); ++i) {
      if (references[i].as_text().size() != checksum_size) references[i].refuse("must hold checksums");
      std::ranges::copy(references[i].text, out_.bytes.data() + positions[i]);
    }
    return std::move(out_.bytes);
  }

  /// Every known component of a type, the likeliest model first.
  std::vector<const ComponentTypes*> models(std::string_view type, size_t occurrence) const {
    std::vector<const ComponentTypes*> found;
    for (const DecodedEntry* entry : known_) {
      for (const ComponentTypes& types : entry->types) {
        if (short_type(types.type) == type) found.push_back(&types);
      }
    }
    if (found.empty())
      fail(ErrorCode::invalid, "the package has no component of this type to take its layout from");
    if (occurrence < found.size()) std::swap(found[0], found[occurrence]);
    return found;
  }

  void component(const SceneValue& object, size_t occurrence, bool is_first) {
    const std::string& type = object.at("type").text;
    out_.write<u8>(type == "Null" ? 1 : 0);
    if (type == "Null") return;
    const std::vector<const ComponentTypes*> like = models(type, occurrence);
    out_.text(like[0]->type);
    if (const ObjectLayout* layout = object_layout(type)) {
      members(*layout, object, "type");
      return;
    }
    if (is_first) out_.text(object.at("@name").as_text());
    const std::vector<ComponentTypes::Field> fields = fields_of(object, like, is_first);
    out_.write(static_cast<i32>(fields.size()));
    for (const ComponentTypes::Field& field : fields) {
      const SceneValue* given = field.key.empty() ? nullptr : object.find(field.key);
      const bool is_null = given == nullptr || given->type == SceneValue::Type::null;
      out_.write<u8>(is_null ? 1 : 0);
      if (is_null) continue;
      out_.text(field.type);
      out_.text(field.key == "@type" ? "type" : field.key);
      value(short_type(field.type), *given);
    }
  }

  /// The model's fields in its order, then those that the object adds.
  static std::vector<ComponentTypes::Field> fields_of(const SceneValue& object,
                                                      const std::vector<const ComponentTypes*>& like,
                                                      bool is_named) {
    std::vector<ComponentTypes::Field> fields = like[0]->fields;
    for (const SceneValue& given : object.items) {
      if (given.key == "type" || (is_named && given.key == "@name")) continue;
      const auto declares = [&](const ComponentTypes* types) {
        const auto found = std::ranges::find(types->fields, given.key, &ComponentTypes::Field::key);
        if (given.key.empty() || found == types->fields.end()) return false;
        if (types != like[0]) fields.push_back(*found);
        return true;
      };
      if (std::ranges::find_if(like, declares) == like.end())
        given.refuse("is no field of this component in this package");
    }
    return fields;
  }

  void members(const ObjectLayout& layout, const SceneValue& object, std::string_view extra_key = {}) {
    for (const LayoutMember& member : layout) {
      if (member.is_in(format_)) value(member.type, object.at(member.name));
    }
    for (const SceneValue& given : object.items) {
      const auto member = std::ranges::find(layout, given.key, &LayoutMember::name);
      if (member == layout.end() ? extra_key.empty() || given.key != extra_key : !member->is_in(format_))
        given.refuse(fmt::format("is no field of this type in package format {}", format_));
    }
  }

  void list(std::string_view type, const SceneValue& given) {
    out_.write(static_cast<i32>(given.as_list().size()));
    for (size_t i = 0; i < given.items.size(); ++i) {
      if (given.items[i].type != SceneValue::Type::object) {
        value(type, given.items[i]);
        continue;
      }
      within(fmt::format("{}[{}]", given.key, i), [&] { value(type, given.items[i]); });
    }
  }

  void value(std::string_view declared, const SceneValue& given) {
    const std::string_view type = stored_as(declared);
    if (type == "f32") {
      out_.write(given.as_float());
    } else if (type == "f64") {
      out_.write(given.as_double());
    } else if (type == "bool") {
      out_.write<u8>(given.as_boolean() ? 1 : 0);
    } else if (type == "text") {
      out_.text(given.as_text());
    } else if (type.ends_with("[]")) {
      list(type.substr(0, type.size() - 2), given);
    } else if (const size_t count = float_count(type)) {
      for (const SceneValue& item : given.as_list(count)) out_.write(item.as_float());
    } else if (type == "property") {
      property(given);
    } else if (type == "bytes" || type == "pixels" || type == "geometry") {
      const ByteView bytes = blob(given, type);
      if (type != "geometry") out_.write(static_cast<i32>(bytes.size() / (type == "pixels" ? 16 : 1)));
      out_.bytes.append(bytes);
    } else if (const ObjectLayout* layout = object_layout(type)) {
      members(*layout, given);
    } else if (!visit_whole_type(type, [&](auto zero) { whole<decltype(zero)>(given); })) {
      given.refuse("is of an unknown type");
    }
  }

  template <class Whole>
  void whole(const SceneValue& given) {
    using Limits = std::numeric_limits<Whole>;
    if constexpr (Limits::is_signed) {
      out_.write(static_cast<Whole>(given.as_integer(Limits::min(), Limits::max())));
    } else {
      out_.write(static_cast<Whole>(given.as_natural(Limits::max())));
    }
  }

  void property(const SceneValue& given) {
    for (u32 kind = 0; kind < property_kinds.size() && given.items.size() == 2; ++kind) {
      const auto [key, type] = property_kinds[kind];
      const SceneValue* content = given.find(key);
      if (content == nullptr) continue;
      out_.write(kind);
      out_.text(given.at("name").as_text());
      const bool is_null = key == "texture" && content->type == SceneValue::Type::null;
      if (key == "texture") out_.write<u8>(is_null ? 1 : 0);
      if (!is_null) value(type, *content);
      return;
    }
    given.refuse("each needs a name and one of color, vector, number and texture");
  }

  ByteView blob(const SceneValue& description, std::string_view type) const {
    for (const DecodedEntry* entry : known_) {
      const auto found = entry->blobs.find(description.at("md5").as_text());
      if (found == entry->blobs.end()) continue;
      if (describe_blob(found->second, type) != description)
        description.refuse("only describes bytes that the package holds, and cannot be edited");
      return found->second;
    }
    description.refuse("the package holds no bytes with this md5. Import onto the file that was exported");
  }

  u16 format_;
  const std::vector<const DecodedEntry*>& known_;
  BinaryWriter out_;
};

}  // namespace

Buffer encode_entry(std::span<const SceneValue> components, u16 format,
                    const std::vector<const DecodedEntry*>& known) {
  return Encoder(format, known).entry(components);
}

}  // namespace cityvc
