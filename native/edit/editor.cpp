#include "edit/editor.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "edit/networks.hpp"
#include "edit/release.hpp"
#include "edit/settle.hpp"

namespace cityvc {

bool SlotSet::insert(size_t slot) {
  if (contains(slot)) return false;
  if (slot >= members_.size()) members_.resize(2 * slot + 1);
  members_[slot] = 1;
  in_order_.push_back(static_cast<u32>(slot));
  return true;
}

Editor::Editor(City& city, std::optional<u64> slot_seed) : city_(&city) {
  if (slot_seed) scatter_.emplace(*slot_seed);
}

NetSection& Editor::net() {
  if (net_ == nullptr) net_ = &edit<NetSection>();
  return *net_;
}

const Network& Editor::network() {
  return network_ ? *network_ : network_.emplace(net(), city_->catalogue());
}

Table& Editor::table(Kind kind) {
  Slots& slots = of(kind);
  if (slots.table == nullptr) slots.table = &city_->edit_table_of(kind);
  return *slots.table;
}

u32 Editor::pick_slot(Kind kind) {
  Slots& slots = of(kind);
  const Table& all = table(kind);
  for (size_t i = slots.avoided.size(); i < avoided_.size(); ++i)
    slots.avoided.push_back(avoided_[i]->table_of(kind));
  const auto is_free = [&](u32 slot) {
    const auto holds = [&](const Table* other) { return other != nullptr && other->slot_row(slot); };
    return !all.slot_row(slot) && !slots.freed.contains(slot) &&
           (slots.crowded || std::ranges::none_of(slots.avoided, holds));
  };
  const auto end = static_cast<u32>(all.capacity());
  if (scatter_) slots.cursor = 1 + scatter_->below(end - 1);
  for (u32 tried = 1; tried < end; ++tried, ++slots.cursor) {
    if (slots.cursor >= end) slots.cursor = 1;
    if (is_free(slots.cursor)) return slots.cursor;
  }
  if (!std::exchange(slots.crowded, true)) return pick_slot(kind);
  throw LimitReached(kind, fmt::format("{}: it would pass the game's limit of {}", city_->label(),
                                       counted(end - 1, kind_name(kind))));
}

u32 Editor::create(Kind kind, u32 wanted) {
  Table& all = table(kind);
  const bool available =
      wanted != 0 && wanted < all.capacity() && !all.slot_row(wanted) && !freed(kind).contains(wanted);
  const u32 slot = available ? wanted : pick_slot(kind);
  const Row row = all.insert_slot(slot);
  all.column(0).set_number(row, 0, created_flag);
  of(kind).created.insert(slot);
  return slot;
}

void Editor::destroy(InstanceId object) {
  if (object.slot() == 0 || !table(object.kind()).slot_row(object.slot())) return;
  table(object.kind()).erase_slot(object.slot());
  of(object.kind()).freed.insert(object.slot());
}

void Editor::finish() {
  for (const NodeId node : std::exchange(pending.reshaped_nodes, {})) reshape_node(*this, node);
  release_references(*this);
  vacate(*this, std::exchange(pending.vacated, {}));
  if (pending.unsettled.empty()) return;
  const Work built = Work::of(*city_, std::exchange(pending.unsettled, {}));
  const Work everything = Work::everything(*city_);
  settle(*this, built, everything);
  settle(*this, everything, built);
}

}  // namespace cityvc
