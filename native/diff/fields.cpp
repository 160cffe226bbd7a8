// Settings: the player's fields of objects and lists, found from their descriptions.

#include <fmt/format.h>

#include <set>

#include "diff/parts.hpp"
#include "sections/policies.hpp"
#include "sections/transit.hpp"

namespace cityvc {
namespace {

std::string scalar_text(const ColumnBase& column, Row row, size_t element) {
  const Shape shape = column.shape();
  const u64 bits = column.number(row, element);
  if (shape.scalar == Scalar::real) return fmt::to_string(std::bit_cast<float>(static_cast<u32>(bits)));
  const int unused = 64 - 8 * shape.width;
  return shape.scalar == Scalar::signed_number ? fmt::to_string(static_cast<i64>(bits << unused) >> unused)
                                               : fmt::to_string(bits);
}

std::string value_text(const ColumnBase& column, Row row) {
  if (column.shape().scalar == Scalar::text) return column.text(row).value_or("");
  const bool is_colour = column.name().ends_with("colour") && column.shape().width == 1;
  std::string text = is_colour ? "#" : "";
  for (size_t i = 0; i < column.shape().count; ++i) {
    text += is_colour ? fmt::format("{:02x}", column.number(row, i))
                      : (i > 0 ? ", " : "") + scalar_text(column, row, i);
  }
  return text;
}

std::string flag_name(Kind kind, u64 bit) {
  if (kind == Kind::building && bit == BuildingFlag::historical) return "historical";
  if (kind == Kind::line && bit == LineFlag::custom_colour) return "own_colour";
  if (kind == Kind::line && bit == LineFlag::disabled_day) return "closed_by_day";
  if (kind == Kind::line && bit == LineFlag::disabled_night) return "closed_by_night";
  return fmt::format("flag_{:x}", bit);
}

std::string_view lights_text(u64 flags) {
  return (flags & NodeFlag::custom_traffic_lights) == 0 ? "automatic"
         : (flags & NodeFlag::traffic_lights) != 0      ? "on"
                                                        : "off";
}

}  // namespace

FieldComparer::FieldComparer(Changes& changes, std::string_view section, const Table& before,
                             const Table& after, std::initializer_list<std::string_view> except)
    : changes_(&changes), section_(section), before_(&before), after_(&after) {
  const std::vector<const Table*> tables = changes.after.city.get(section).tables();
  table_index_ = static_cast<u8>(std::ranges::find(tables, &after) - tables.begin());
  for (size_t index = 0; index < after.column_count(); ++index) {
    const ColumnBase& column = after.column(index);
    if (column.spec().role == Role::edit && column.stored() && before.column(index).stored() &&
        std::ranges::find(except, column.name()) == except.end()) {
      columns_.push_back(static_cast<u8>(index));
    }
  }
}

void FieldComparer::add_edits(u8 index, Row before, Row after, Edit edit) const {
  const ColumnBase& old_column = before_->column(index);
  const ColumnBase& column = after_->column(index);
  const std::string prefix = edit.what.empty() ? "" : std::string(edit.what) + " ";
  edit.action = Action::changed;
  const auto add = [&](const std::string& what, std::string was, std::string now, u64 mask) {
    edit.what = changes_->keep(prefix + what);
    edit.was = changes_->keep(std::move(was));
    edit.now = changes_->keep(std::move(now));
    edit.field = changes_->keep(FieldPlace{section_, table_index_, index, before, after, mask});
    changes_->add(edit);
  };

  const bool is_policies =
      (after_->kind() == Kind::district || after_->kind() == Kind::park) && is_policy_mask(column);
  if (after_->kind() == Kind::node && column.is_flags()) {
    add("traffic_lights", std::string(lights_text(old_column.number(before))),
        std::string(lights_text(column.number(after))),
        NodeFlag::custom_traffic_lights | NodeFlag::traffic_lights);
  } else if (is_policies || column.is_flags()) {
    if (is_policies) edit.subject = Subject::policy;
    for (u64 bits = old_column.player_bits(before) ^ column.player_bits(after); bits != 0; bits &= bits - 1) {
      const auto number = static_cast<size_t>(std::countr_zero(bits));
      const u64 bit = u64{1} << number;
      const bool on = (column.number(after) & bit) != 0;
      // The colour's own edit tells of it.
      edit.accompanies = after_->kind() == Kind::line && bit == LineFlag::custom_colour && on;
      add(is_policies ? policy_name(column, number) : flag_name(after_->kind(), bit), on ? "off" : "on",
          on ? "on" : "off", bit);
    }
  } else {
    add(std::string(column.name()), value_text(old_column, before), value_text(column, after), ~u64{0});
  }
}

void compare_vehicle_choices(Changes& changes, Subject subject, bool second,
                             const std::vector<InstanceId>& before_owners,
                             const std::vector<InstanceId>& after_owners) {
  std::set<InstanceId> owners(before_owners.begin(), before_owners.end());
  for (const InstanceId owner : after_owners) owners.insert(changes.before_of(owner));
  for (const InstanceId owner : owners) {
    const InstanceId same = changes.after_of(owner);
    if (same.slot() == 0) continue;
    std::string was = changes.before.vehicle_choice(owner, second);
    std::string now = changes.after.vehicle_choice(same, second);
    if (was == now) continue;
    changes.add({.subject = subject,
                 .action = Action::changed,
                 .before = owner,
                 .after = same,
                 .what = vehicle_choice_settings.at(second ? 1 : 0),
                 .was = changes.keep(std::move(was)),
                 .now = changes.keep(std::move(now))});
  }
}

}  // namespace cityvc
