// What a merge keeps between commands, as files in the git folder.

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/merging.hpp"

namespace cityvc {
namespace {

using Json = nlohmann::json;

std::string job_path(const Repository& repository) { return repository.path() + "cityvc-merge.cbor"; }
std::string choices_path(const Repository& repository) { return repository.path() + "cityvc-choices.cbor"; }

/// CBOR, because names and keys need not be valid UTF-8.
void write_state(const std::string& path, const Json& state) {
  write_file(path, Json::to_cbor(state), Existing::replace);
}

template <class Read>
void read_state(const std::string& path, std::string_view cure, Read read) {
  if (path_kind(path) != PathKind::file) return;
  try {
    read(Json::from_cbor(as_text(read_file(path).view())));
  } catch (const Json::exception&) {
    fail(ErrorCode::damaged, "{}: is damaged. {}", path, cure);
  }
}

Side side_of(const Json& name) { return parse_side(name.get<std::string>()).value_or(Side::ours); }

}  // namespace

std::optional<MergeJob> MergeJob::load(const Repository& repository) {
  std::optional<MergeJob> loaded;
  read_state(job_path(repository), "Run `cityvc merge --abort`, and merge again", [&](const Json& state) {
    MergeJob job{.branch = state.at("branch"),
                 .tip = repository.resolve(state.at("tip")),
                 .ours = repository.resolve(state.at("ours")),
                 .message = {state.at("message"), parse_origin(state.at("origin").get<std::string>())},
                 .author = state.at("author"),
                 .side_branch = state.at("side_branch")};
    if (state.contains("base")) job.base = repository.resolve(state.at("base"));
    for (const Json& id : state.at("theirs")) job.theirs.push_back(repository.resolve(id));
    for (const Json& choice : state.at("choices")) job.options.choices[choice.at(0)] = side_of(choice.at(1));
    job.options.prefer = parse_side(state.at("prefer").get<std::string>());
    job.options.all_bulldozed = state.at("bulldozed");
    const bool side_stands = job.side_branch.empty() || repository.find_ref(job.side_branch) == job.ours;
    if (!job.theirs.empty() && side_stands && repository.find_ref(job.branch) == job.tip)
      loaded = std::move(job);
  });
  return loaded;
}

void MergeJob::store(const Transaction& transaction) const {
  Json state{{"branch", branch},
             {"tip", tip.hex()},
             {"ours", ours.hex()},
             {"theirs", Json::array()},
             {"message", message.text},
             {"origin", origin_name(message.origin)},
             {"author", author},
             {"side_branch", side_branch},
             {"choices", Json::array()},
             {"prefer", options.prefer ? side_name(*options.prefer) : ""},
             {"bulldozed", options.all_bulldozed}};
  if (base) state["base"] = base->hex();
  for (const ObjectId& id : theirs) state["theirs"].push_back(id.hex());
  for (const auto& [number, side] : options.choices) state["choices"].push_back({number, side_name(side)});
  write_state(job_path(transaction.repository()), state);
}

void MergeJob::forget(const Transaction& transaction) { remove_path(job_path(transaction.repository())); }

std::map<std::string, Side> remembered_choices(const Repository& repository) {
  std::map<std::string, Side> choices;
  read_state(choices_path(repository), "Delete it to forget the remembered choices", [&](const Json& state) {
    for (const auto& item : state.items()) choices[item.key()] = side_of(item.value());
  });
  return choices;
}

void remember_choices(const Transaction& transaction, const std::map<std::string, Side>& choices) {
  Json state = Json::object();
  for (const auto& [key, side] : choices) state[key] = side_name(side);
  write_state(choices_path(transaction.repository()), state);
}

}  // namespace cityvc
