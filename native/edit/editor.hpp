#pragma once

// Editing a city in code. The Editor hands out slots and remembers what was removed; the other headers of
// this layer hold the edits themselves. Call `finish` after the last, to mend everything that they affected.

#include <set>

#include "base/error.hpp"
#include "base/random.hpp"
#include "city/city.hpp"
#include "city/network.hpp"

namespace cityvc {

/// A set of slots of one kind.
class SlotSet {
 public:
  bool contains(size_t slot) const { return slot < members_.size() && members_[slot] != 0; }
  /// Returns whether it is new.
  bool insert(size_t slot);
  bool empty() const { return in_order_.empty(); }
  const std::vector<u32>& slots() const { return in_order_; }

 private:
  std::vector<u8> members_;
  std::vector<u32> in_order_;
};

/// The game's buffer for a kind of object is full.
class LimitReached : public Error {
 public:
  LimitReached(Kind full, const std::string& message) : Error(ErrorCode::refused, message), kind(full) {}
  Kind kind;
};

/// The city must not be copied while an editor of it is in use.
class Editor {
 public:
  /// Without a seed it takes the lowest free slots. With one it scatters them as the game does, and two
  /// editors with one seed take the same.
  explicit Editor(City& city, std::optional<u64> slot_seed = {});

  City& city() { return *city_; }
  const City& city() const { return *city_; }
  /// These make the section edited, so use `city().get` to look.
  template <class S>
  S& edit() {
    return city_->edit<S>();
  }
  NetSection& net();
  const Network& network();
  Table& table(Kind kind);

  /// Makes a slot live, with only the flag "created". It takes `wanted` if that is free, and never one that
  /// this editor freed, so that stale references in sections we cannot read point at nothing. Throws
  /// `refused` at the game's limit.
  u32 create(Kind kind, u32 wanted = 0);
  template <class Id>
  Id create() {
    return Id::of(create(Id::kind));
  }
  /// Slots that are live in this city too are taken last, unless wanted.
  void avoid_slots_of(const City& other) { avoided_.push_back(&other); }
  /// Frees one slot and nothing else; `finish` releases what pointed at it.
  void destroy(InstanceId object);
  template <Kind K, class Number>
  void destroy(Id<K, Number> id) {
    destroy(InstanceId::of(id));
  }
  const SlotSet& created(Kind kind) const { return of(kind).created; }
  const SlotSet& freed(Kind kind) const { return of(kind).freed; }
  bool was_freed(InstanceId object) const {
    return static_cast<size_t>(object.kind()) < kind_count && freed(object.kind()).contains(object.slot());
  }

  /// Says that something no longer follows this path. `finish` frees the part that nothing else does.
  void drop_path(PathId first) {
    if (first) pending.dropped_paths.push_back(first);
  }

  /// The next build index.
  u32 stamp() { return (*city_->edit_clock().build_index)++; }

  /// What `finish` must look at.
  struct Pending {
    std::set<NodeId> reshaped_nodes;
    std::vector<PathId> dropped_paths;
    std::vector<Footprint> vacated;
    /// Objects that were built rather than copied from another save, where the game had already settled them.
    std::vector<InstanceId> unsettled;
  };
  Pending pending;

  void finish();

 private:
  struct Slots {
    Table* table = nullptr;
    u32 cursor = 1;
    bool crowded = false;
    SlotSet created;
    SlotSet freed;
    std::vector<const Table*> avoided;
  };
  Slots& of(Kind kind) { return slots_.at(static_cast<size_t>(kind)); }
  const Slots& of(Kind kind) const { return slots_.at(static_cast<size_t>(kind)); }
  u32 pick_slot(Kind kind);

  City* city_;
  std::optional<Random> scatter_;
  std::vector<const City*> avoided_;
  std::array<Slots, kind_count> slots_;
  NetSection* net_ = nullptr;
  std::optional<Network> network_;
};

}  // namespace cityvc
