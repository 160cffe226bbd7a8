#include "scene/contents.hpp"

#include <cctype>

namespace cityvc {
namespace {

/// The game derives these, but a reader needs them to tell what or where an object is.
bool identifies(Kind kind, std::string_view column) {
  switch (kind) {
    case Kind::node:
    case Kind::investment: return column == "prefab";
    case Kind::segment: return column == "start_node" || column == "end_node";
    case Kind::building: return column == "width" || column == "length";
    case Kind::zone_block: return column == "position" || column == "angle";
    case Kind::line: return column == "number" || column == "first_stop";
    default: return false;
  }
}

bool holds_edits(const Section& section) {
  return std::ranges::any_of(section.tables(), [](const Table* table) {
    return std::ranges::any_of(table->columns(),
                               [](const ColumnBase* column) { return column->spec().role == Role::edit; });
  });
}

/// Names are shown on their objects, and the game ignores a grid that a mod has replaced by a wider one.
bool is_shown_elsewhere(std::string_view tag, const Section& section, const Table& table) {
  if (tag == NameSection::tag && table.name() == "names") return true;
  return std::ranges::any_of(section.tables(), [&](const Table* other) {
    return other->size() > 0 && other->name() == "wide_" + std::string(table.name());
  });
}

size_t row_length(const Table& table) {
  constexpr size_t long_list = 512;
  const auto is_text = [](const ColumnBase* column) { return column->shape().scalar == Scalar::text; };
  if (table.kind() != Kind::none || table.size() < long_list || std::ranges::any_of(table.columns(), is_text))
    return 0;
  const auto side = static_cast<size_t>(std::sqrt(table.size()));
  return side * side == table.size() ? side : long_list;
}

/// "ZoneBlock".
std::string type_of(const Sheet& sheet) {
  if (sheet.table_index == 0) return "Values";
  if (sheet.table->kind() == Kind::none) return sheet.row_length == 0 ? "Item" : "Row";
  std::string type;
  bool starts_word = true;
  for (const char letter : kind_name(sheet.table->kind())) {
    if (letter != ' ') type += starts_word ? static_cast<char>(std::toupper(letter)) : letter;
    starts_word = letter == ' ';
  }
  return type;
}

/// Sections that can hold nothing for the document are not even decoded.
std::vector<std::string_view> document_sections(bool all) {
  std::vector<std::string_view> tags;
  for (const SectionType& type : section_types()) {
    if (all || type.bookkeeping || holds_edits(*type.make())) tags.push_back(type.tag);
  }
  return tags;
}

}  // namespace

Contents::Contents(const City& city, bool all) : names(city) {
  add(GameSection::tag, city.game(), all);
  add(ClockSection::tag, city.clock(), all);
  std::vector<std::string_view> tags = document_sections(all);
  for (const auto& [object, name] : names.all()) {
    const std::string_view tag = City::section_of(object.kind());
    if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
  }
  for (const SectionSpan& span : city.spans()) {
    if (find_section_type(span.tag) != nullptr && std::ranges::find(tags, span.tag) == tags.end()) continue;
    if (const Section* section = city.find(span.tag)) {
      add(span.tag, *section, all);
    } else {
      opaque.push_back({join_path("opaque", span.tag), span.body});
    }
  }
  for (const ModData& data : city.mod_data()) {
    const std::string_view owner = City::side_table_owner(data.key);
    if (std::ranges::find(sheets, owner, &Sheet::tag) == sheets.end())
      opaque.push_back({join_path("mods", data.key), data.bytes ? data.bytes->view() : ByteView()});
  }
}

bool Contents::has_named(Kind kind) const {
  return kind != Kind::none &&
         std::ranges::any_of(names.all(), [&](const auto& named) { return named.first.kind() == kind; });
}

void Contents::add(std::string_view tag, const Section& section, bool all) {
  const std::vector<const Table*> tables = section.tables();
  for (size_t index = 0; index < tables.size(); ++index) {
    const Table& table = *tables[index];
    if (is_shown_elsewhere(tag, section, table)) continue;
    Sheet sheet{tag, index, &table,
                index == 0 ? escape_name(tag) : join_path(escape_name(tag), table.name())};
    for (size_t i = 0; i < table.column_count(); ++i) {
      const ColumnBase& column = table.column(i);
      if (column.stored() &&
          (all || column.spec().role == Role::edit || identifies(table.kind(), column.name())))
        sheet.fields.emplace_back(table, i, all);
    }
    sheet.row_length = row_length(table);
    sheet.type = type_of(sheet);
    sheet.has_names = has_named(table.kind());
    if (!sheet.fields.empty() || sheet.has_names) sheets.push_back(std::move(sheet));
  }
}

const Sheet* Contents::sheet_of(Kind kind) const {
  const auto found = std::ranges::find(sheets, kind, [](const Sheet& sheet) { return sheet.table->kind(); });
  return found == sheets.end() ? nullptr : &*found;
}

void Contents::write(JsonWriter& out, const Sheet& sheet, size_t number) const {
  const std::string_view name = sheet.has_names ? names.of(sheet.object(number)) : "";
  if (!name.empty()) write_text(out.key("name"), std::string(name));
  const Row row = sheet.first_row(number);
  for (const Field& field : sheet.fields) {
    if (sheet.row_length == 0) {
      field.write(out, row);
    } else {
      field.write_runs(out, row, sheet.length_of_row(number));
    }
  }
}

}  // namespace cityvc
