// Settings, names and tiles: whatever is merged per key.

#include "merge/draft.hpp"
#include "sections/areas.hpp"
#include "sections/citizens.hpp"
#include "sections/economy.hpp"
#include "sections/transit.hpp"

namespace cityvc {
namespace {

template <class OwnerId>
bool set_choice(VehicleChoices<OwnerId>& choices, u32 slot, std::optional<size_t> number) {
  const auto is_owners = [&](size_t index) { return choices.owner[index] == OwnerId::of(slot); };
  for (size_t index = 0; index < choices.size(); ++index) {
    if (is_owners(index) && !choices.new_name[index].empty()) return false;
  }
  choices.erase_if(is_owners);
  if (!number) return true;
  const size_t index = choices.append();
  choices.owner.at(index) = OwnerId::of(slot);
  choices.known_name.at(index) = static_cast<u32>(*number + 1);
  return true;
}

/// The row of our save's list that holds the same setting. Budgets shift between formats.
Row list_row_for(const Draft& draft, const Step& step, const Table& table) {
  const Row row = step.edit->field->after;
  if (step.is_undo() || step.edit->subject != Subject::budget) return table.list_row(row.value - 1);
  const std::string name = budget_name(draft.survey(Side::theirs).city.format(), row.value - 1);
  for (size_t index = 0; index < table.size(); ++index) {
    if (budget_name(draft.editor.city().format(), index) == name) return table.list_row(index);
  }
  return {};
}

bool copy_field(Draft& draft, const Step& step, InstanceId object) {
  const FieldPlace& field = *step.edit->field;
  const ColumnBase& from =
      draft.survey(step.source).city.get(field.section).tables()[field.table]->column(field.column);
  const Row from_row = step.is_undo() ? field.before : field.after;
  Table& table = *draft.editor.city().edit(field.section).tables()[field.table];
  ColumnBase& column = table.column(field.column);
  const Row row =
      table.kind() == Kind::none ? list_row_for(draft, step, table) : table.slot_row(object.slot());
  if (!row || !column.stored()) return false;
  if (field.mask == ~u64{0}) {
    column.copy_value(row, from, from_row);
  } else {
    column.set_number(row, 0, (column.number(row) & ~field.mask) | (from.number(from_row) & field.mask));
  }
  return true;
}

bool set_switch(Draft& draft, const Step& step, InstanceId object) {
  const std::string_view value = step.is_undo() ? step.edit->was : step.edit->now;
  if (const auto* const choice = std::ranges::find(vehicle_choice_settings, step.edit->what);
      choice != vehicle_choice_settings.end()) {
    choose_vehicle(draft, object, choice != vehicle_choice_settings.begin(), value);
    return true;
  }
  if (object.kind() != Kind::building) return false;
  const auto id = BuildingId::of(object.slot());
  auto& buildings = static_cast<Buildings&>(draft.editor.table(Kind::building));
  if (step.edit->what == building_power_switch) {
    buildings.production_rate.at(id) =
        draft.survey(step.source).roles().buildings.production_rate[BuildingId::of(step.wanted.slot())];
  } else {
    buildings.flags.at(id) =
        (buildings.flags[id] & ~BuildingFlag::downgrading) | (value == "on" ? BuildingFlag::downgrading : 0);
  }
  return true;
}

/// A citizen has no identity but a slot and a family.
bool is_same_citizen(const Draft& draft, CitizenId id) {
  const auto citizens_in = [&](Side side) -> const Citizens& {
    return draft.survey(side).city.get<CitizenSection>().citizens;
  };
  return citizens_in(Side::base).contains(id) && citizens_in(Side::ours).contains(id) &&
         citizens_in(Side::ours).family[id] == citizens_in(Side::theirs).family[id];
}

void apply_name(Draft& draft, const Step& step) {
  const std::string name(step.is_undo() ? step.edit->was : step.edit->now);
  const Side side = step.is_undo() ? Side::ours : Side::theirs;
  const InstanceId object = step.edit->after;
  if (!object) {
    Metadata metadata = draft.editor.city().metadata();
    if (metadata.set("cityName", name)) draft.editor.city().set_metadata(metadata);
    return;
  }
  std::vector<InstanceId> targets;
  if (object.kind() == Kind::segment) {
    for (const SegmentId piece : draft.pieces_of(side, SegmentId::of(object.slot())))
      targets.push_back(InstanceId::of(piece));
  } else if (step.is_undo() || draft.plan.compared(object.kind())) {
    targets.push_back(draft.find(side, object));
  } else if (object.kind() == Kind::citizen && is_same_citizen(draft, CitizenId::of(object.slot()))) {
    targets.push_back(object);
  }
  std::erase(targets, InstanceId{});
  if (targets.empty() && !step.is_undo())
    draft.note(
        fmt::format("The name \"{}\" was not carried: our city has no such {}", name, step.edit->what));
  for (const InstanceId target : targets) draft.namings.push_back({target, name});
}

/// Both built the same thing, and only they named it, or they named it otherwise.
void name_twins(Draft& draft) {
  const Plan& plan = draft.plan;
  for (const auto& [object, name] : plan.theirs.survey().names().all()) {
    const InstanceId twin = plan.twin(plan.theirs, object);
    if (!twin || (object.kind() == Kind::segment && plan.theirs.changes.origin(SegmentId::of(object.slot()))))
      continue;
    const std::string_view our_name = plan.ours.survey().names().of(twin);
    if (our_name.empty()) draft.namings.push_back({twin, std::string(name)});
    if (!our_name.empty() && our_name != name)
      draft.note(
          fmt::format("Both built \"{}\"; their name for it, \"{}\", was not carried", our_name, name));
  }
}

void apply_tiles(Draft& draft) {
  for (const Step& step : draft.steps({Subject::tile})) {
    if (step.edit->action == Action::removed) {
      draft.note("A tile that they gave up is still ours");
      continue;
    }
    auto& areas = draft.editor.edit<AreaSection>();
    const size_t tile = areas.tiles().shape().cell_at(step.edit->area.centre());
    if (areas.tiles().order[tile] != 0) continue;
    areas.unlock(tile);
    draft.has_built = true;
  }
}

}  // namespace

void choose_vehicle(Draft& draft, InstanceId owner, bool second, std::string_view model) {
  const City& ours = draft.survey(Side::ours).city;
  const bool is_line = owner.kind() == Kind::line;
  std::optional<size_t> number =
      model.empty() ? std::nullopt
                    : ours.shared_text_number(model, is_line ? TransitSection::tag : BuildingSection::tag);
  bool done = false;
  if (is_line) {
    done = set_choice(draft.editor.edit<TransitSection>().vehicle_choices, owner.slot(), number);
  } else {
    auto& section = draft.editor.edit<BuildingSection>();
    // The first list cannot refer to a string that only the second introduces.
    for (const Row row : section.second_vehicle_choices.rows()) {
      if (!second && section.second_vehicle_choices.new_name[row] == model) number.reset();
    }
    done =
        set_choice(second ? section.second_vehicle_choices : section.vehicle_choices, owner.slot(), number);
  }
  if (done && (number || model.empty())) return;
  draft.note(
      fmt::format("The vehicle choice \"{}\" of a {} was {}: the save could not hold it without renumbering "
                  "its shared strings. Choose it again in the game",
                  model.empty() ? "default" : display_name(model), kind_name(owner.kind()),
                  done ? "reset" : "not carried"));
}

void apply_settings(Draft& draft) {
  for (const Step& step : draft.steps({Subject::junction, Subject::building, Subject::tree, Subject::prop,
                                       Subject::line, Subject::district, Subject::policy, Subject::tax,
                                       Subject::budget, Subject::setting, Subject::name})) {
    if (step.edit->action != Action::changed) continue;
    if (step.is_undo()) draft.undone.insert(step.held);
    if (step.edit->subject == Subject::name) {
      apply_name(draft, step);
      continue;
    }
    const InstanceId object = draft.find(step.holder, step.held);
    const bool is_gone = step.held.slot() != 0 && !object;
    const bool done = !is_gone && (step.edit->field != nullptr ? copy_field(draft, step, object)
                                                               : set_switch(draft, step, object));
    if (done && object.kind() == Kind::node) draft.touched.insert(object);
    if (!done && !step.is_undo())
      draft.note(fmt::format("Their change to \"{}\" was not carried: our save has no place for it",
                             step.edit->what));
  }
  name_twins(draft);
  apply_tiles(draft);
}

}  // namespace cityvc
