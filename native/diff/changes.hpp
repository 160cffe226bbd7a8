#pragma once

// What a player did between two saves, object by object. `tell` turns this into sentences, and the merge
// applies it to another save.

#include <deque>
#include <map>

#include "city/survey.hpp"
#include "diff/matching.hpp"

namespace cityvc {

enum class Subject : u8 {
  network,
  junction,
  building,
  zoning,
  terrain,
  resource,
  tree,
  prop,
  line,
  district,
  policy,
  name,
  tax,
  budget,
  loan,
  tile,
  setting,
  mod,
  asset,
  mod_data,
};
inline constexpr size_t subject_count = static_cast<size_t>(Subject::mod_data) + 1;
/// As in JSON and `--kind`: "network", "mod_data".
std::string_view subject_name(Subject subject);

enum class Action : u8 { added, removed, moved, upgraded, split, painted, changed };
std::string_view action_name(Action action);

/// One field of one row, or some bits of it.
struct FieldPlace {
  std::string_view section;
  u8 table = 0;
  u8 column = 0;
  Row before;
  Row after;
  u64 mask = ~u64{0};
};

struct ZonedCell {
  Vec2 position;
  Zone was = Zone::none;
  Zone now = Zone::none;
  /// Whether the earlier save had a cell there.
  bool existed = false;
};

/// Cells that an edit covers: of a grid, in ascending order, or of zone blocks.
struct Patch {
  std::vector<u32> cells;
  std::vector<ZonedCell> zoned;
};

using EditIndex = u32;

struct Edit {
  Subject subject{};
  Action action{};
  /// The object in each save, where it has one.
  InstanceId before;
  InstanceId after;
  /// Empty for an edit to the whole city.
  Box area;
  /// The prefab, or the name of the setting or key. With `before`, it identifies a setting.
  std::string_view what;
  std::string_view was;
  std::string_view now;
  /// Metres of network, square metres of ground, or a number of stops.
  float amount = 0;
  /// It only accompanies another edit, as a station's tracks do, and is not told.
  bool accompanies = false;
  const FieldPlace* field = nullptr;
  const Patch* patch = nullptr;

  bool is_scenery() const { return subject == Subject::tree || subject == Subject::prop; }
  /// It puts an object where there was none.
  bool arrives() const { return after && (action == Action::added || action == Action::moved); }
};

/// What became of one earlier segment: the later segments that lie along it, from its start to its end.
struct Road {
  struct Piece {
    SegmentId segment;
    /// The stretch of the earlier curve that it covers. Gaps were bulldozed.
    float from = 0;
    float to = 1;
    /// It runs from the earlier segment's end toward its start.
    bool reversed = false;

    /// Whether the two cover some of the same stretch.
    bool meets(const Piece& other) const {
      return std::min(to, other.to) - std::max(from, other.from) > 0.001F;
    }
  };
  std::vector<Piece> pieces;
  /// Its curve changed, or one of its nodes moved.
  bool reshaped = false;
  /// The first of its edits. They stand or fall together.
  EditIndex edit = 0;

  bool is_whole() const { return pieces.size() == 1 && pieces[0].from == 0 && pieces[0].to == 1; }
};

/// What happened without the player.
struct Growth {
  double days = 0;
  size_t appeared = 0;
  size_t vanished = 0;
  size_t levelled_up = 0;
  i64 population = 0;
  i64 cash = 0;  ///< In whole units, as the game shows it.
};

class Changes {
 public:
  /// Sections with the same bytes in both saves are not decoded, unless `complete` asks for every matching.
  /// A section that is opaque in either is passed over and listed.
  Changes(const City& earlier, const City& later, bool complete = false);
  /// The sections that hold edits.
  static std::span<const std::string_view> sections();
  /// Those of them that a comparison of these two saves will decode.
  static std::vector<std::string_view> sections_needed(const City& earlier, const City& later);

  const Survey before;
  const Survey after;

  std::vector<Edit> edits;
  /// Pairs of edits that stand or fall together.
  std::vector<std::pair<EditIndex, EditIndex>> links;
  /// Only those that changed.
  std::map<SegmentId, Road> roads;
  /// Zoned buildings that appeared, in the later save's slots, and those that went, in the earlier one's.
  std::vector<BuildingId> grown, withered;
  Growth growth;
  /// Sections that could not be compared, and whether their bytes differ.
  struct Unread {
    SectionStatus status;
    bool differs = false;
  };
  std::vector<Unread> unread;

  bool compared(Kind kind) const { return matchings_.contains(kind); }
  /// The later counterpart of an earlier object, and the reverse; nothing if it has none. Objects of a kind
  /// that was not compared keep their slots.
  InstanceId after_of(InstanceId object) const;
  InstanceId before_of(InstanceId object) const;
  const Matching& matching(Kind kind) const { return matchings_.at(kind); }
  /// Also for a segment that did not change.
  Road road(SegmentId segment) const;
  /// The earlier segment that a later one is, or is a piece of.
  SegmentId origin(SegmentId segment) const;
  /// Where a later segment lies along its origin.
  Road::Piece stretch_of(SegmentId segment) const;
  bool time_passed() const { return *before.city.clock().frame != *after.city.clock().frame; }

  // For the parts of the comparison.

  Matching& start_matching(Kind kind);
  /// Fills in the area from the objects, if it is empty.
  EditIndex add(Edit edit);
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }
  const Patch* keep(Patch patch) { return &patches_.emplace_back(std::move(patch)); }
  const FieldPlace* keep(FieldPlace field) { return &fields_.emplace_back(field); }
  std::map<SegmentId, SegmentId> piece_origins;

 private:
  bool can_compare(std::string_view tag);

  std::map<Kind, Matching> matchings_;
  std::deque<std::string> texts_;
  std::deque<Patch> patches_;
  std::deque<FieldPlace> fields_;
};

/// The `what` of settings that are not a field of their own.
inline constexpr std::string_view building_power_switch = "running";
inline constexpr std::string_view building_emptying_switch = "emptying";
inline constexpr std::array<std::string_view, 2> vehicle_choice_settings{"vehicle_model",
                                                                         "second_vehicle_model"};

}  // namespace cityvc
