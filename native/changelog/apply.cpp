// The course of a replay: read the log, sketch it, and merge the sketch into the city.

#include "base/text.hpp"
#include "changelog/sketch.hpp"
#include "check/check.hpp"
#include "edit/buildings.hpp"
#include "sections/props.hpp"
#include "sections/trees.hpp"

namespace cityvc {
namespace changelog {
namespace {

/// In hundredths.
constexpr u64 highest_cost = 1'000'000'000'000'000;
constexpr std::array<std::string_view, 14> known_ops{"object", "road",    "setting",    "switch",  "name",
                                                     "grid",   "zoning",  "paint",      "ground",  "loan",
                                                     "tile",   "listing", "side_table", "mod_data"};

Json parse(std::string_view log, const std::string& label) {
  if (log.size() > max_change_log_size)
    fail(ErrorCode::refused, "{}: a change log may have at most {} MB", label, max_change_log_size >> 20);
  if (log.starts_with("\xFF\xFE") || log.starts_with("\xFE\xFF"))
    fail(ErrorCode::damaged, "{}: is UTF-16. Save it as UTF-8", label);
  try {
    return Json::parse(log);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    fail(ErrorCode::damaged, "{}: is not JSON: {}", label,
         printable(cause.substr(cause.find("] ") + 2, 200)));
  }
}

class Replayer {
 public:
  Replayer(const Input& log, const City& onto, const ReplayOptions& options)
      : log_(log), operations_(log["changes"].items(most_items)), options_(options), start_(onto) {}

  Replay run() {
    for (const Input& operation : operations_) {
      if (std::ranges::count(known_ops, operation["op"].text()) == 0)
        operation["op"].malformed("is no operation");
      operation["kind"].text();
      operation["action"].text();
    }
    for (const Input& item : log_.items_of("left_out", most_items))
      replay_.notes.push_back(fmt::format("The log leaves out {}", item.text()));
    each([&](const Input& operation) { prepare(operation); });
    City sketch = sketched();
    each([&](const Input& operation) { set_mod_data(operation, sketch); });
    std::ranges::sort(replay_.refusals, {}, &Refusal::index);
    if (!replay_.refusals.empty()) return std::move(replay_);

    MergeResult merged = merge_cities(start_, start_, sketch, {.all_bulldozed = true});
    if (!merged.city)
      fail(ErrorCode::internal, "the log conflicts with itself: {}", merged.conflicts.front().text);
    replay_.city = without_stranded_houses(*merged.city);
    replay_.edits = std::move(merged.theirs);
    std::ranges::move(merged.notes, std::back_inserter(replay_.notes));
    return std::move(replay_);
  }

 private:
  void attempt(size_t index, const std::function<void()>& work) {
    if (failed_.contains(index)) return;
    const Input& operation = operations_[index];
    try {
      work();
    } catch (const Misfit& misfit) {
      failed_.insert(index);
      if (operation["kind"].text() == "growth") return;
      Refusal& refusal = replay_.refusals.emplace_back(Refusal{index,
                                                               std::string(operation["kind"].text()),
                                                               std::string(operation["action"].text()),
                                                               {},
                                                               misfit.cause});
      if (operation.has("position"))
        refusal.position = Vec2{operation["position"]["x"].real(), operation["position"]["z"].real()};
    }
  }

  void each(const std::function<void(const Input&)>& work) {
    for (size_t index = 0; index < operations_.size(); ++index)
      attempt(index, [&] { work(operations_[index]); });
  }

  City sketched() {
    Sketch sketch(start_);
    each([&](const Input& operation) { sketch.clear(operation); });
    std::vector<size_t> owners;
    for (size_t index = 0; index < operations_.size(); ++index) {
      attempt(index, [&] { sketch.build(operations_[index]); });
      owners.resize(sketch.deferred.size(), index);
    }
    sketch.join();
    for (size_t i = 0; i < owners.size(); ++i) attempt(owners[i], sketch.deferred[i]);
    // Zoning needs to know which ground is free.
    for (const bool is_ground : {true, false}) {
      each([&](const Input& operation) {
        if ((operation["op"].text() == "ground") == is_ground) sketch.adjust(operation);
      });
    }
    return sketch.finish(log_["cost"].whole(highest_cost));
  }

  /// The merge keeps houses that only went by themselves. Those that have lost their zoning go here too.
  City without_stranded_houses(const City& merged) const {
    const Survey was(start_);
    const Survey now(merged);
    Finder finder(now);
    City city = merged;
    Editor editor(city);
    for (const Input& operation : operations_) {
      if (operation["kind"].text() != "growth" || !operation.has("object")) continue;
      for (const InstanceId house : finder.all(operation["object"].reference())) {
        const auto id = BuildingId::of(house.slot());
        if (house.kind() == Kind::building && was.grew(id) && !now.grew(id)) bulldoze(editor, id);
      }
    }
    if (editor.freed(Kind::building).empty()) return merged;
    editor.finish();
    City result = city.saved();
    if (const std::vector<Finding> faults = new_faults(find_faults(result), std::array{&merged});
        !faults.empty())
      fail(ErrorCode::internal, "the result fails our own checks, so nothing was written: {}",
           faults.front().text);
    return result;
  }

  /// What needs no mending is set on the city itself.
  void prepare(const Input& operation) {
    if (operation["op"].text() == "side_table") {
      const std::string_view key = operation["key"].text();
      const std::string_view owner = City::side_table_owner(key);
      if (start_.find_mod_data(key) != nullptr) return;
      if (owner != TreeSection::tag && owner != PropSection::tag)
        throw Misfit{
            fmt::format("load and save this city once with the mod that writes \"{}\"", printable(key))};
      start_.add_side_table(owner, key);
    }
    if (operation["op"].text() != "listing") return;
    const std::string_view field = operation["kind"].text() == "mod" ? "mods" : "assets";
    const std::string name(operation["name"].text());
    Metadata metadata = start_.metadata();
    std::vector<ModInfo> list = metadata.list(field);
    std::erase_if(list, [&](const ModInfo& item) { return item.name == name; });
    if (operation["action"].text() == "added")
      list.push_back(
          {name, operation.has("workshop_id") ? operation["workshop_id"].whole() : ModInfo::no_workshop_id});
    if (metadata.set(field, list)) start_.set_metadata(metadata);
  }

  void set_mod_data(const Input& operation, City& sketch) {
    if (operation["op"].text() != "mod_data") return;
    const std::string key(operation["key"].text());
    if (!City::side_table_owner(key).empty())
      operation["key"].malformed("is carried by its trees, props or districts");
    if (blob_digest(start_.find_mod_data(key)) != operation["was"].text())
      throw Misfit{fmt::format("the mod data \"{}\" is already different", printable(key))};
    if (operation.has("numbering") && !options_.take_mod_data &&
        operation["numbering"].whole() != numbering_of(sketch)) {
      replay_.notes.push_back(fmt::format(
          "The mod data \"{}\" was not carried: it may point at objects that are numbered otherwise here. "
          "--take-mod-data takes it anyway",
          key));
      return;
    }
    ModData data{key};
    if (operation.has("bytes") && !operation["bytes"].json().is_null())
      data.bytes = SharedBytes::copy_of(as_bytes(operation["bytes"].base64()));
    for (City* city : {&start_, &sketch})
      operation.has("bytes") ? city->set_mod_data(data) : city->erase_mod_data(key);
  }

  const Input& log_;
  const std::vector<Input> operations_;
  const ReplayOptions& options_;
  City start_;
  std::set<size_t> failed_;
  Replay replay_;
};

}  // namespace
}  // namespace changelog

Replay apply_change_log(std::string_view log, const std::string& label, const City& onto,
                        const ReplayOptions& options) {
  const changelog::Json document = changelog::parse(log, label);
  const changelog::Input input(document, label + ": $");
  if (input["schema"].text() != "cityvc.diff/1")
    input["schema"].malformed("must be \"cityvc.diff/1\", the version that this cityvc reads");
  if (input["city"].text() != *onto.game().city_id)
    fail(ErrorCode::refused, "{} is a log of another city than {} (\"{}\")", label, onto.label(),
         onto.name());
  return changelog::Replayer(input, onto, options).run();
}

}  // namespace cityvc
