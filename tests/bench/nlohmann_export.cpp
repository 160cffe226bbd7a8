// What `export` is measured against: nlohmann/json building and dumping the same document.
//
// So that no second list of fields is needed, the values come from our own export, parsed before the clock
// starts. That favours the baseline, which then only copies them. Prints the microseconds taken.

#include <chrono>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/heap.hpp"
#include "base/system.hpp"
#include "city/city.hpp"

using namespace cityvc;

int main(int argc, char** argv) try {
  if (argc != 5) fail(ErrorCode::invalid, "usage: bench_nlohmann_export time|memory CITY ITS_EXPORT OUTPUT");
  tune_heap();
  const bool timed = argv[1] == std::string_view("time");
  auto values = nlohmann::json::parse(as_text(map_file(argv[3]).view()));

  const auto start = std::chrono::steady_clock::now();
  const City city(map_file(argv[2]), argv[2]);
  std::vector<std::string_view> tags;
  for (const SectionSpan& span : city.spans()) {
    const auto next = values.get_ref<nlohmann::json::object_t&>().lower_bound(span.tag);
    if (next != values.get_ref<nlohmann::json::object_t&>().end() && next->first.starts_with(span.tag))
      tags.push_back(span.tag);
  }
  load_cities(std::array{&city}, tags);
  // A second copy would count against its memory.
  const nlohmann::json document = timed ? nlohmann::json(values) : std::move(values);
  write_file(argv[4], as_bytes(document.dump()), Existing::replace);
  fmt::print("{}\n", (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
