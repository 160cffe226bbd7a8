// Names and places the objects that the rules remark on.

#include <fmt/core.h>

#include "check/inspection.hpp"
#include "city/survey.hpp"
#include "sections/transit.hpp"

namespace cityvc {
namespace {

/// False for NaN too, which could be neither shown nor compared.
bool is_near_map(Vec2 point) {
  return std::abs(point.x) < 10 * map_size && std::abs(point.z) < 10 * map_size;
}

std::string slot_name(InstanceId object) {
  return fmt::format("{} {}", kind_name(object.kind()), object.slot());
}

class Wording {
 public:
  explicit Wording(const Inspection& inspection) : inspection_(&inspection), survey_(inspection.city) {}

  /// A tool's preview, something half removed, or a free slot on which a flag was left.
  bool is_in_flux(InstanceId object) {
    const Table* table = table_of(object);
    if (table == nullptr) return false;
    const u64 flags = table->column(0).number(table->slot_row(object.slot()));
    // Citizens and paths give the bit for "deleted" another meaning.
    const bool can_be_deleted = object.kind() != Kind::citizen && object.kind() != Kind::path;
    if ((flags & created_flag) == 0 || (can_be_deleted && (flags & deleted_flag) != 0)) return true;
    switch (object.kind()) {
      case Kind::node: return (flags & NodeFlag::temporary) != 0;
      case Kind::line: return (flags & LineFlag::temporary) != 0;
      case Kind::segment:
        return std::ranges::any_of(survey_.network().ends(SegmentId::of(object.slot())), [&](NodeId node) {
          return (survey_.network().nodes.flags[node] & NodeFlag::temporary) != 0;
        });
      default: return false;
    }
  }

  /// "Main Street (segment 12)", or "lane 7 of Main Street (segment 12)".
  std::string name(InstanceId object) {
    const InstanceId owner = inspection_->owner(object);
    const bool is_part = owner && owner.kind() != object.kind();
    return is_part ? fmt::format("{} of {}", slot_name(object), own_name(owner)) : own_name(object);
  }

  std::optional<Vec2> position(InstanceId object) {
    const std::optional<Vec2> place = own_position(object);
    return place ? place : own_position(inspection_->owner(object));
  }

 private:
  /// Null unless the object is live.
  const Table* table_of(InstanceId object) {
    std::optional<const Table*>& table = tables_.at(static_cast<size_t>(object.kind()));
    if (!table) table = survey_.city.table_of(object.kind());
    return *table != nullptr && (*table)->slot_row(object.slot()) ? *table : nullptr;
  }

  static const ColumnBase* column_named(const Table* table, std::string_view name) {
    for (size_t i = 0; table != nullptr && i < table->column_count(); ++i) {
      if (table->column(i).name() == name) return &table->column(i);
    }
    return nullptr;
  }

  std::string own_name(InstanceId object) {
    const Table* table = table_of(object);
    std::string title(survey_.names().of(object));
    if (table != nullptr && object.kind() == Kind::line) title = survey_.title(object);
    if (const ColumnBase* prefab = column_named(table, "prefab"); prefab != nullptr && title.empty())
      title = display_name(prefab->text(table->slot_row(object.slot())).value_or(""));
    return title.empty() ? slot_name(object) : fmt::format("{} ({})", title, slot_name(object));
  }

  std::optional<Vec2> own_position(InstanceId object) {
    const Table* table = table_of(object);
    if (table == nullptr) return std::nullopt;
    const Row row = table->slot_row(object.slot());
    if (object.kind() == Kind::segment) return middle(SegmentId::of(object.slot()));
    if (object.kind() == Kind::line)
      return own_position(InstanceId::of(static_cast<const Lines*>(table)->first_stop[row]));
    const ColumnBase* column = column_named(table, "position");
    if (column == nullptr || column->shape().size() != sizeof(Vec3)) return std::nullopt;
    return reinterpret_cast<const Vec3*>(column->cell(row))->flat();
  }

  /// Or the one end that it still has.
  std::optional<Vec2> middle(SegmentId segment) {
    const auto [start, end] = survey_.network().ends(segment);
    const std::optional<Vec2> from = own_position(InstanceId::of(start));
    const std::optional<Vec2> to = own_position(InstanceId::of(end));
    if (from && to) return survey_.network().curve(segment).at(0.5F).flat();
    return from ? from : to;
  }

  const Inspection* inspection_;
  Survey survey_;
  std::array<std::optional<const Table*>, kind_count> tables_;
};

}  // namespace

std::vector<Finding> word(const Inspection& inspection, const std::vector<Remarks>& remarks) {
  Wording wording(inspection);
  std::vector<Finding> findings;
  for (const Remarks& some : remarks) {
    for (const Remark& remark : some) {
      if (wording.is_in_flux(remark.object) || wording.is_in_flux(remark.other) ||
          wording.is_in_flux(inspection.owner(remark.object))) {
        continue;
      }
      std::string text = remark.predicate;
      if (remark.object) text = fmt::format("{} {}", wording.name(remark.object), text);
      if (remark.other) text += " " + wording.name(remark.other);
      if (text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
      std::optional<Vec2> place = remark.position;
      if (!place) place = wording.position(remark.object);
      if (!place) place = wording.position(remark.other);
      if (place && !is_near_map(*place)) place.reset();
      findings.push_back(
          {remark.rule.name, remark.rule.severity, remark.object, place, std::move(text), remark.field});
    }
  }
  return findings;
}

}  // namespace cityvc
