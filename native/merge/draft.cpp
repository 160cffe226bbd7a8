#include "merge/draft.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cityvc {
namespace {

size_t index_of(Kind kind) { return static_cast<size_t>(kind); }

std::optional<size_t> stamp_column(const Table& table) {
  if (table.kind() != Kind::node && table.kind() != Kind::segment && table.kind() != Kind::building)
    return std::nullopt;
  const std::vector<const ColumnBase*> columns = table.columns();
  return std::ranges::find(columns, "build_index", &ColumnBase::name) - columns.begin();
}

/// Chains and two-sided links are set whole by the merge's own code. These are the rest: pointers that
/// nothing points back from.
bool is_plain_pointer(const Table& table, const ColumnBase& column) {
  const Kind target = column.shape().refers_to;
  return target != Kind::none &&
         (table.kind() == Kind::building ? target == Kind::segment
                                         : table.kind() == Kind::park || table.kind() == Kind::line);
}

/// Simulation state that is copied with what owns it, and that nothing looks up again.
bool is_copy(Kind kind) { return kind == Kind::citizen || kind == Kind::citizen_unit || kind == Kind::path; }

}  // namespace

Draft::Draft(const Plan& decided, City& city, MergeResult& result)
    : plan(decided), editor(city), report(result) {
  editor.avoid_slots_of(survey(Side::theirs).city);
}

std::vector<Step> Draft::steps(std::initializer_list<Subject> subjects) const {
  std::vector<Step> found;
  const auto is_wanted = [&](const Edit& edit) {
    return std::ranges::find(subjects, edit.subject) != subjects.end();
  };
  for (EditIndex index = 0; index < plan.ours.fates.size(); ++index) {
    const Edit& edit = plan.ours.edit(index);
    if (plan.ours.fates[index] == Fate::dropped && is_wanted(edit))
      found.push_back({&edit, index, Side::base, edit.before, Side::ours, edit.after});
  }
  for (EditIndex index = 0; index < plan.theirs.fates.size(); ++index) {
    const Edit& edit = plan.theirs.edit(index);
    if (plan.theirs.fates[index] == Fate::stands && is_wanted(edit))
      found.push_back({&edit, index, Side::theirs, edit.after, Side::base, edit.before});
  }
  return found;
}

InstanceId Draft::recorded(Side side, InstanceId object) const {
  const std::vector<u32>& slots = slots_.at(side == Side::base ? 0 : 1).at(index_of(object.kind()));
  const u32 slot = object.slot() < slots.size() ? slots[object.slot()] : 0;
  return slot == 0 ? InstanceId{} : InstanceId::of(object.kind(), slot);
}

void Draft::record(Side side, InstanceId object, InstanceId merged) {
  std::vector<u32>& slots = slots_.at(side == Side::base ? 0 : 1).at(index_of(object.kind()));
  if (slots.size() <= object.slot()) slots.resize(source_table(side, object.kind()).capacity());
  slots[object.slot()] = merged.slot();
}

InstanceId Draft::find(Side side, InstanceId object) const {
  if (object.slot() == 0 || index_of(object.kind()) >= kind_count) return {};
  InstanceId merged = side == Side::ours ? object : recorded(side, object);
  if (!merged && plan.compared(object.kind())) {
    if (side == Side::base) {
      merged = plan.ours.changes.after_of(object);
    } else if (const InstanceId in_base = plan.theirs.changes.before_of(object)) {
      return find(Side::base, in_base);
    } else {
      merged = plan.twin(plan.theirs, object);
    }
  }
  return editor.was_freed(merged) ? InstanceId{} : merged;
}

std::vector<SegmentId> Draft::pieces_of(Side side, SegmentId segment) const {
  const Changes& changes = side == Side::theirs ? plan.theirs.changes : plan.ours.changes;
  const SegmentId origin = side == Side::base ? segment : changes.origin(segment);
  std::vector<SegmentId> pieces;
  if (!origin) {
    if (const SegmentId same = find(side, segment)) pieces.push_back(same);
    return pieces;
  }
  const Road::Piece stretch = side == Side::base ? Road::Piece{} : changes.stretch_of(segment);
  const auto rebuilt = rebuilt_roads.find(origin);
  const Road road = rebuilt != rebuilt_roads.end() ? rebuilt->second : plan.ours.changes.road(origin);
  for (const Road::Piece& piece : road.pieces) {
    if (piece.meets(stretch)) pieces.push_back(piece.segment);
  }
  return pieces;
}

const Table& Draft::source_table(Side side, Kind kind) {
  const Table*& table = tables_.at(static_cast<size_t>(side)).at(index_of(kind));
  if (table == nullptr) {
    survey(side).city.get(City::section_of(kind));  // Throws with the cause if it is opaque.
    table = survey(side).city.table_of(kind);
  }
  return *table;
}

void Draft::restamp(Kind kind, Table& table, Row row) {
  const auto column = stamp_column(table);
  if (!column) return;
  auto [stamps, is_new] = our_stamps_.try_emplace(kind);
  if (is_new) {
    const Table& ours = source_table(Side::ours, kind);
    for (const Row our_row : ours.rows())
      stamps->second.push_back(static_cast<u32>(ours.column(*column).number(our_row)));
    std::ranges::sort(stamps->second);
  }
  if (!std::ranges::binary_search(stamps->second, table.column(*column).number(row))) return;
  table.column(*column).set_number(row, 0, editor.stamp());
  // A segment's end blocks take the stamp after its own.
  if (kind == Kind::segment) editor.stamp();
}

InstanceId Draft::bring(Side side, InstanceId object) {
  const Kind kind = object.kind();
  const Table& from = source_table(side, kind);
  const InstanceId merged = InstanceId::of(kind, editor.create(kind, object.slot()));
  Table& table = editor.table(kind);
  const Row row = table.slot_row(merged.slot());
  table.copy_row(row, from, from.slot_row(object.slot()));
  for (size_t i = 0; i < table.column_count(); ++i) {
    ColumnBase& column = table.column(i);
    if (column.shape().refers_to != Kind::none) std::memset(column.cell(row), 0, column.shape().size());
  }
  if (is_copy(kind)) return merged;

  restamp(kind, table, row);
  record(side, object, merged);
  if (side == Side::theirs && plan.compared(kind)) {
    if (const InstanceId in_base = plan.theirs.changes.before_of(object)) record(Side::base, in_base, merged);
  }
  arrivals_.push_back({side, object, merged});
  // An empty name clears one that our save still holds for the free slot.
  const std::string_view name = survey(side).names().of(object);
  if (!name.empty() || !survey(Side::ours).names().of(merged).empty())
    namings.push_back({merged, std::string(name)});
  return merged;
}

void Draft::translate_references() {
  for (const Arrival& arrival : arrivals_) {
    Table& table = editor.table(arrival.merged.kind());
    const Table& from = source_table(arrival.side, arrival.source.kind());
    const Row row = table.slot_row(arrival.merged.slot());
    for (size_t i = 0; row && i < table.column_count(); ++i) {
      ColumnBase& column = table.column(i);
      if (!column.stored() || !is_plain_pointer(table, column)) continue;
      for (size_t element = 0; element < column.shape().count; ++element) {
        const InstanceId target = from.column(i).reference(from.slot_row(arrival.source.slot()), element);
        if (!column.reference(row, element)) column.set_reference(row, element, find(arrival.side, target));
      }
    }
  }
}

std::vector<InstanceId> Draft::changed_objects() const {
  std::vector<InstanceId> objects(touched.begin(), touched.end());
  for (const Arrival& arrival : arrivals_) objects.push_back(arrival.merged);
  return objects;
}

void Draft::write_notes() {
  for (const auto& [text, times] : notes_)
    report.notes.push_back(times == 1 ? text : fmt::format("{} ({})", text, counted(times, "time")));
}

}  // namespace cityvc
