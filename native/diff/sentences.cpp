// The wording of edits.

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/story.hpp"

namespace cityvc {
namespace {

std::string length_text(float metres) {
  return metres < 95 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.1f} km", metres / 1000);
}

std::string area_text(float square_metres) {
  if (square_metres < 950) return fmt::format("{:.0f} m²", square_metres);
  return square_metres < 1e7F ? fmt::format("{:.1f} ha", square_metres / 1e4F)
                              : fmt::format("{:.1f} km²", square_metres / 1e6F);
}

/// "ticket_price" as "ticket price".
std::string words(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string_view or_default(std::string_view value) {
  return value.empty() ? "the default" : display_name(value);
}

class Teller {
 public:
  Teller(const Changes& changes, const Sentence& sentence)
      : changes_(changes),
        sentence_(sentence),
        first_(changes.edits[sentence.edits.front()]),
        what_(display_name(first_.what)) {}

  std::string text() const {
    switch (first_.subject) {
      case Subject::network: return network();
      case Subject::junction: return junction();
      case Subject::building: return building();
      case Subject::zoning:
        return first_.action == Action::removed ? "Dezoned " + area()
                                                : fmt::format("Zoned {} as {}", area(), what_);
      case Subject::terrain:
        return fmt::format("{}{} {} of land", static_cast<char>(what_[0] - 'a' + 'A'), what_.substr(1),
                           area());
      case Subject::resource:
        return fmt::format("Painted {} of {}", area(), what_ == "fertility" ? "fertile land" : what_);
      case Subject::tree: return scenery("Planted", "tree");
      case Subject::prop: return scenery("Placed", "prop");
      case Subject::line: return line();
      case Subject::district: return district();
      case Subject::policy:
        return fmt::format("Turned {} the policy \"{}\" for {}", first_.now, what_, title());
      case Subject::name: return name();
      case Subject::tax:
        return fmt::format("Set the tax on {} to {}% (was {}%)", without_last_word(), first_.now, first_.was);
      case Subject::budget:
        return fmt::format("Set the {} budget for {} to {}% (was {}%)", what_.substr(what_.rfind(' ') + 1),
                           without_last_word(), first_.now, first_.was);
      case Subject::loan: return fmt::format("Took a loan of {}", what_);
      case Subject::tile: return (first_.action == Action::added ? "Bought " : "Gave up ") + count("tile");
      case Subject::setting: return setting({});
      case Subject::mod:
        return (first_.action == Action::added ? "Enabled " : "Disabled ") + count("mod") + names();
      case Subject::asset:
        return (first_.action == Action::added ? "Added " : "Dropped ") + count("asset") + names();
      case Subject::mod_data:
        return fmt::format("{} the mod data \"{}\"", verb("Added", "Changed"), first_.what);
    }
    return {};
  }

 private:
  std::string count(std::string_view noun) const { return counted(sentence_.count, noun); }
  std::string area() const { return area_text(sentence_.amount); }
  std::string_view without_last_word() const { return what_.substr(0, what_.rfind(' ')); }
  std::string title() const {
    return first_.after ? changes_.after.title(first_.after) : changes_.before.title(first_.before);
  }
  std::string_view verb(std::string_view adding, std::string_view otherwise) const {
    return first_.action == Action::added ? adding : first_.action == Action::removed ? "Removed" : otherwise;
  }
  std::string names() const {
    constexpr size_t most = 3;
    const std::vector<std::string>& all = sentence_.names;
    if (all.empty()) return {};
    const std::string more =
        all.size() > most ? fmt::format(" and {} more", grouped(static_cast<i64>(all.size() - most))) : "";
    return fmt::format(" ({}{})", fmt::join(std::span(all).first(std::min(most, all.size())), ", "), more);
  }
  std::string setting(std::string_view of) const {
    const std::string suffix = of.empty() ? "" : fmt::format(" for {}", of);
    if (first_.now == "on" || first_.now == "off")
      return fmt::format("Turned {} {}{}", first_.now, words(what_), suffix);
    return fmt::format("Set {} to {}{}", words(what_), or_default(first_.now), suffix);
  }

  std::string network() const {
    const std::string stretch = length_text(sentence_.amount);
    switch (first_.action) {
      case Action::split: return fmt::format("Added {} on {}{}", count("junction"), what_, names());
      case Action::upgraded:
        return fmt::format("Upgraded {} of {} to {}{}", stretch, display_name(first_.was), what_, names());
      case Action::changed:
        if (what_ == "direction") return fmt::format("Reversed {} of one-way network{}", stretch, names());
        if (what_ == "stop_signs")
          return fmt::format("Changed the stop signs on {}{}", count("road"), names());
        return setting(stretch + " of road") + names();
      default: return fmt::format("{} {} of {}{}", verb("Built", "Reshaped"), stretch, what_, names());
    }
  }

  std::string junction() const {
    if (first_.action == Action::changed) return setting(count("junction"));
    return first_.action == Action::moved ? "Moved " + count("junction")
                                          : fmt::format("{} {}", verb("Added", ""), count("loose node"));
  }

  std::string building() const {
    const Survey& survey = first_.after ? changes_.after : changes_.before;
    const auto id = BuildingId::of((first_.after ? first_.after : first_.before).slot());
    std::string which(display_name(survey.roles().buildings.prefab[id]));
    if (sentence_.count > 1)
      which = first_.action == Action::changed
                  ? count("building")
                  : fmt::format("{} × {}", grouped(static_cast<i64>(sentence_.count)), which);
    which += names();
    if (first_.action != Action::changed) return fmt::format("{} {}", verb("Placed", "Moved"), which);
    if (what_ == building_power_switch) return fmt::format("Switched {} {}", first_.now, which);
    if (what_ == building_emptying_switch) return "Began emptying " + which;
    if (what_ == "historical")
      return fmt::format("Made {} {}historical", which, first_.now == "on" ? "" : "no longer ");
    return setting(which);
  }

  std::string scenery(std::string_view adding, std::string_view noun) const {
    if (first_.action == Action::changed)
      return fmt::format("Changed the {} of {}", words(what_), count(noun));
    return fmt::format("{} {}{}", verb(adding, "Moved"), count(noun),
                       sentence_.what.empty() ? "" : fmt::format(" ({})", what_));
  }

  std::string line() const {
    if (first_.action == Action::changed) return setting(title());
    return fmt::format("{} {} ({})", verb("Opened", "Rerouted"), title(),
                       counted(static_cast<size_t>(sentence_.amount), "stop"));
  }

  std::string district() const {
    if (first_.action == Action::changed) return setting(title());
    if (first_.action == Action::painted) {
      return what_ == "painted" ? fmt::format("Extended {} by {}", title(), area())
                                : fmt::format("Erased {} of {}", area(), title());
    }
    const std::string_view kind = kind_name((first_.after ? first_.after : first_.before).kind());
    const std::string name = title();
    return fmt::format("{} {} ({})", verb("Created", ""),
                       name.starts_with("unnamed ") ? name : fmt::format("the {} {}", kind, name), area());
  }

  std::string name() const {
    const std::string_view kind = what_ == "segment" ? "street" : what_;
    if (first_.now.empty()) return fmt::format("Took the name \"{}\" off a {}", first_.was, kind);
    return first_.was.empty() ? fmt::format("Named a {} \"{}\"", kind, first_.now)
                              : fmt::format("Renamed the {} \"{}\" to \"{}\"", kind, first_.was, first_.now);
  }

  const Changes& changes_;
  const Sentence& sentence_;
  const Edit& first_;
  const std::string_view what_;
};

/// Edits with equal keys are told in one sentence.
auto sentence_key(const Edit& edit) {
  const bool is_scenery = edit.subject == Subject::tree || edit.subject == Subject::prop;
  const bool is_listed = edit.subject == Subject::mod || edit.subject == Subject::asset;
  const bool by_object =
      edit.subject == Subject::line || edit.subject == Subject::district || edit.subject == Subject::policy;
  const std::string_view none;
  return std::tuple(
      edit.subject, by_object ? std::pair(edit.before, edit.after) : std::pair(InstanceId{}, InstanceId{}),
      edit.action, is_listed || (is_scenery && edit.action != Action::changed) ? none : edit.what,
      is_scenery ? none : edit.was, is_scenery ? none : edit.now);
}

std::string_view name_in(const Changes& changes, const Edit& edit) {
  if (edit.subject == Subject::mod || edit.subject == Subject::asset) return edit.what;
  if (edit.subject != Subject::network && edit.subject != Subject::building) return {};
  return edit.after ? changes.after.names().of(edit.after) : changes.before.names().of(edit.before);
}

}  // namespace

std::vector<Sentence> sentences_of(const Changes& changes, const std::vector<EditIndex>& edits) {
  std::map<decltype(sentence_key(Edit())), Sentence> by_key;
  for (const EditIndex index : edits) {
    const Edit& edit = changes.edits[index];
    if (edit.accompanies) continue;
    Sentence& sentence = by_key[sentence_key(edit)];
    if (sentence.count++ == 0)
      std::tie(sentence.subject, sentence.action, sentence.what) =
          std::tie(edit.subject, edit.action, edit.what);
    if (sentence.what != edit.what) sentence.what.clear();
    sentence.amount += edit.amount;
    sentence.area.add(edit.area);
    sentence.edits.push_back(index);
    if (const std::string_view name = name_in(changes, edit); !name.empty())
      sentence.names.emplace_back(name);
  }
  std::vector<Sentence> sentences;
  for (auto& [key, sentence] : by_key) {
    std::ranges::sort(sentence.names);
    sentence.names.erase(std::unique(sentence.names.begin(), sentence.names.end()), sentence.names.end());
    sentence.text = Teller(changes, sentence).text();
    sentences.push_back(std::move(sentence));
  }
  return sentences;
}

}  // namespace cityvc
