// Writes versions of a city for scripts/bench. From each to the next, a week passes and a player makes edits.

#include <cstdio>

#include "base/system.hpp"
#include "sample/player.hpp"
#include "sample/sides.hpp"
#include "sample/time.hpp"

namespace cityvc {
namespace {

constexpr double days_per_version = 7;
constexpr size_t edits_per_version = 20;
constexpr float metres_around = 600;

void write_series(const std::string& first, const std::string& folder, u64 count, u64 seed) {
  City city = load_city(first);
  const Box area = Box::around(make_sides(city, seed).ours.place, metres_around);
  Random random(seed);
  make_folder(folder);
  for (u64 number = 1; number <= count; ++number) {
    if (number > 1) {
      Editor editor(city, random.next());
      play_at_random(editor, random, area, edits_per_version);
      let_time_pass(editor, random, days_per_version);
      city = city.saved();
    }
    write_file(fmt::format("{}/{:02}.crp", folder, number), city.file().view(), Existing::refuse);
  }
}

}  // namespace
}  // namespace cityvc

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 4) {
    std::fputs("usage: bench_series FILE FOLDER COUNT SEED\n", stderr);
    return 2;
  }
  try {
    cityvc::write_series(arguments[0], arguments[1], std::stoull(arguments[2]), std::stoull(arguments[3]));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_series: %s\n", error.what());
    return 2;
  }
}
