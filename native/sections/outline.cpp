#include "sections/outline.hpp"

#include "base/error.hpp"

namespace cityvc {
namespace {

constexpr size_t most_managers = 256;

std::string game_type(std::string_view name) {
  return fmt::format("{}, Assembly-CSharp, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null", name);
}

void expect(bool condition, std::string_view what) {
  if (!condition) fail(ErrorCode::unsupported, "{}", what);
}

std::string read_new_object(StreamReader& in) {
  expect(in.read<u8>() == new_marker && in.read<u8>() == new_marker, "an object's type is missing");
  return in.read_text().value_or("");
}

void write_new_object(StreamWriter& out, const std::string& type) {
  out.write(new_marker);
  out.write(new_marker);
  out.write_text(type);
}

Format read_header(StreamReader& in, std::string_view root_type) {
  auto format = in.read<u32>();
  constexpr u32 flags_follow = 0x80000000;
  if (format >> 16 <= 6 && (format & 0xFFFF) <= 322) {
    format &= 0xFFFF;
  } else if ((format & flags_follow) != 0) {
    format &= ~flags_follow;
    in.read<u32>();
  }
  expect(format >= Outline::oldest_format, "it is older than the released game");
  expect(read_new_object(in).starts_with(root_type), "it does not hold a city");
  return format;
}

std::string header_bytes(Format format, std::string_view root_type) {
  StreamWriter out;
  out.write(format);
  write_new_object(out, game_type(root_type));
  return std::string(as_text(out.bytes.view()));
}

void read_values(StreamReader& in, Section& section, const SaveContext& context) {
  Codec codec = Codec::reader(in.rest(), context);
  codec.run(section);
  in.take(codec.in().position());
}

void write_values(StreamWriter& out, const Section& section, const SaveContext& context) {
  const Provenance none;
  Codec codec = Codec::writer(context, none);
  codec.run(const_cast<Section&>(section));
  out.bytes.append(codec.out().bytes.view());
}

std::vector<ModData> read_mod_data(StreamReader& in, const SharedBytes& stream) {
  constexpr u32 most_keys = 100'000;
  const auto count = in.read<u32>();
  in.need(size_t{count} * 2);
  expect(count <= most_keys, "it has more than 100,000 keys of mod data");
  std::vector<ModData> all(count);
  for (ModData& data : all) {
    data.key = in.read_text().value_or("");
    if (in.peek() == null_marker) {
      in.take(1);
      continue;
    }
    const size_t size = in.read_u24();
    data.bytes = stream.share({in.take(size), size});
  }
  return all;
}

/// As `text.find`, which stops at every match of one byte. This tests three at each of 64 places, in a loop
/// that compilers vectorise.
size_t find_rare(std::string_view text, std::string_view wanted, size_t from) {
  constexpr size_t block = 64;
  const size_t middle = wanted.size() / 2;
  const size_t last = wanted.size() - 1;
  for (; from + block + last <= text.size(); from += block) {
    const char* at = text.data() + from;
    u8 likely = 0;
    for (size_t i = 0; i < block; ++i) {
      likely |= static_cast<u8>(u8{at[i] == wanted[0]} & u8{at[i + middle] == wanted[middle]} &
                                u8{at[i + last] == wanted[last]});
    }
    if (likely == 0) continue;
    const size_t found = text.substr(from, block + last).find(wanted);
    if (found != std::string_view::npos) return from + found;
  }
  return text.find(wanted, from);
}

/// Tags are numbered as they appear, so the closing tag just before a true opening tag counts upward.
/// That tells it from the same name in a player's text.
size_t find_tag(ByteView bytes, size_t from, std::string_view opening, int& last_closing) {
  const std::string_view text = as_text(bytes);
  // Search from the length byte on: the three bytes before it are the commonest in a save.
  constexpr size_t lead = 3;
  for (size_t found = 0;
       (found = find_rare(text, opening.substr(lead), from + lead)) != std::string_view::npos;) {
    const size_t at = found - lead;
    const int closing = load_big_endian<u16>(bytes.data() + at - sizeof(u16));
    if (text.substr(at).starts_with(opening) && closing > last_closing) {
      last_closing = closing;
      return at;
    }
    from = at + 1;
  }
  return std::string_view::npos;
}

/// `bytes` starts at the root's closing tag. Returns what lies before the first tagged manager.
ByteView locate_sections(ByteView bytes, std::vector<SectionSpan>& sections) {
  ByteView after_root = bytes;
  ByteView* open_ended = &after_root;
  SectionSpan* previous = nullptr;
  int last_closing = -1;
  size_t from = sizeof(u16);
  for (SectionSpan& section : sections) {
    const std::string opening = opening_tag(section.tag);
    // The body before an untagged manager ends with no closing tag in sight.
    int closing_seen = &section == sections.data() || previous != nullptr ? last_closing : -1;
    const size_t at = find_tag(bytes, from, opening, closing_seen);
    if (at == std::string_view::npos) {
      previous = nullptr;
      continue;
    }
    if (previous != nullptr) last_closing = closing_seen;
    *open_ended = {open_ended->data(), bytes.data() + at};
    if (previous != nullptr) previous->ends_at_closing_tag = true;
    from = at + opening.size();
    section.previous_closing = last_closing;
    section.opening = bytes.subspan(at, opening.size());
    section.body = bytes.subspan(from);
    open_ended = &section.body;
    previous = &section;
  }
  return after_root;
}

}  // namespace

std::string opening_tag(std::string_view tag) {
  StreamWriter out;
  out.write(new_marker);
  out.write_text(std::string(tag));
  return std::string(as_text(out.bytes.view()));
}

Outline Outline::parse(const SharedBytes& stream) {
  Outline outline;
  StreamReader in(stream.view());
  try {
    outline.context.format = read_header(in, GameSection::tag);
    outline.game_header_ = as_text(in.since(0));
    read_values(in, outline.game, outline.context);
    outline.context = outline.game.context(outline.context.format);

    size_t start = in.position();
    expect(read_header(in, ClockSection::tag) == outline.context.format, "its two parts differ in format");
    expect(in.read<u8>() == new_marker && in.read_text() == ClockSection::tag, "its first tag is missing");
    outline.root_header_ = as_text(in.since(start));
    read_values(in, outline.clock, outline.context);

    start = in.position();
    const size_t count = in.read_u24();
    expect(count <= most_managers, "it lists more than 256 managers");
    for (size_t i = 0; i < count; ++i) {
      std::string type = read_new_object(in);
      std::string tag = type.substr(0, type.find_first_of("+,"));
      outline.sections.push_back({std::move(type), std::move(tag)});
    }
    outline.manager_list_ = as_text(in.since(start));
    outline.mod_data = read_mod_data(in, stream);
    const ByteView rest = in.rest();
    expect(in.read<u16>() == 0, "its first part does not close");
    outline.after_root_ = as_text(locate_sections(rest, outline.sections));
  } catch (const Error& error) {
    fail(ErrorCode::unsupported, "its city data (format {}) cannot be decoded near byte {}: {}",
         outline.context.format, in.position(), error.what());
  }
  return outline;
}

Outline Outline::blank(const SaveContext& context) {
  Outline outline;
  outline.context = context;
  Codec::blank(context).run(outline.game);
  Codec::blank(context).run(outline.clock);
  *outline.game.format = context.format;
  *outline.game.game_version = context.game_version;
  for (const std::string& key : context.overrides) {
    const size_t index = outline.game.overrides.append();
    outline.game.overrides.key.set(index, key);
    outline.game.overrides.enabled.at(index) = 1;
  }
  outline.game_header_ = header_bytes(context.format, GameSection::tag);
  outline.root_header_ =
      header_bytes(context.format, "SimulationManager+Data") + opening_tag(ClockSection::tag);

  StreamWriter list;
  list.write_u24(static_cast<u32>(section_types().size()));
  for (const SectionType& type : section_types()) {
    outline.sections.push_back({game_type(fmt::format("{}+Data", type.tag)), std::string(type.tag)});
    write_new_object(list, outline.sections.back().type);
  }
  outline.manager_list_ = as_text(list.bytes.view());
  outline.after_root_ = std::string(sizeof(u16), '\0');
  return outline;
}

void Outline::write_start(StreamWriter& out) const {
  out.bytes.append(as_bytes(game_header_));
  write_values(out, game, context);
  out.bytes.append(as_bytes(root_header_));
  write_values(out, clock, context);
  out.bytes.append(as_bytes(manager_list_));
  out.write(static_cast<u32>(mod_data.size()));
  for (const ModData& data : mod_data) {
    out.write_text(data.key);
    if (!data.bytes) {
      out.write(null_marker);
      continue;
    }
    if (data.bytes->size() > max_array_length) {
      fail(ErrorCode::refused, "the mod data \"{}\" would pass the game's limit of 16,711,679 bytes",
           data.key);
    }
    out.write_u24(static_cast<u32>(data.bytes->size()));
    out.bytes.append(data.bytes->view());
  }
  out.bytes.append(as_bytes(after_root_));
}

}  // namespace cityvc
