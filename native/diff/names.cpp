#include "diff/parts.hpp"

namespace cityvc {
namespace {

/// Citizens and vehicles come and go by themselves, and their names with them.
bool is_passing(Kind kind) {
  return kind == Kind::citizen || kind == Kind::citizen_instance || kind == Kind::vehicle ||
         kind == Kind::parked_vehicle || kind == Kind::disaster || kind == Kind::event;
}

void compare_name(Changes& changes, InstanceId before, InstanceId after) {
  const std::string_view was = changes.before.names().of(before);
  const std::string_view now = changes.after.names().of(after);
  if (was == now || (now.empty() && is_passing(before.kind()))) return;
  changes.add({.subject = Subject::name,
               .action = Action::changed,
               .before = before,
               .after = after,
               .what = kind_name(before.kind()),
               .was = was,
               .now = now});
}

}  // namespace

// A new object's name is told with the object, and a removed one's goes with it.
void compare_names(Changes& changes) {
  const bool has_roads = changes.compared(Kind::segment);
  const auto compare_if_named = [&](InstanceId before, InstanceId after) {
    if (after.slot() != 0) compare_name(changes, before, after);
  };
  for (const auto& [object, name] : changes.before.names().all()) {
    const auto road = object.kind() == Kind::segment ? changes.roads.find(SegmentId::of(object.slot()))
                                                     : changes.roads.end();
    if (road == changes.roads.end()) {
      compare_if_named(object, changes.after_of(object));
      continue;
    }
    for (const Road::Piece& piece : road->second.pieces)
      compare_name(changes, object, InstanceId::of(piece.segment));
  }
  for (const auto& [object, name] : changes.after.names().all()) {
    const InstanceId earlier = object.kind() == Kind::segment && has_roads
                                   ? InstanceId::of(changes.origin(SegmentId::of(object.slot())))
                                   : changes.before_of(object);
    if (earlier.slot() != 0 && changes.before.names().of(earlier).empty())
      compare_name(changes, earlier, object);
  }
}

}  // namespace cityvc
