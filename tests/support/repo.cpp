#include "support/repo.hpp"

#include "base/system.hpp"
#include "support/town.hpp"

namespace cityvc::test {

std::string Repo::ends(int exit_code, const std::vector<std::string>& arguments) const {
  const Ran ran = cityvc(arguments);
  CAPTURE(arguments, ran.out, ran.err);
  REQUIRE(ran.exit_code == exit_code);
  return exit_code == 2 ? ran.err : ran.out;
}

std::string Repo::refusal(const std::vector<std::string>& arguments) const { return ends(2, arguments); }

std::string Repo::save(const City& city, const std::string& author, const std::vector<std::string>& options,
                       int exit_code) const {
  write("save.crp", city.file().view());
  std::vector<std::string> arguments{"commit",   "save.crp", "-m",    "Work of " + author,
                                     "--author", author,     "--json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  return ends(exit_code, arguments);
}

std::string Repo::on_terminal(const std::string& arguments, const std::string& typed) const {
  const Ran ran = run(
      {"sh", "-c", R"(printf %s "$2" | script -qec "'$0' $1" /dev/null)", program_path(), arguments, typed});
  CAPTURE(ran.out, ran.err);
  REQUIRE(ran.exit_code == 0);
  return ran.out;
}

City Repo::city_in(const std::string& file) const { return {read_file(path(file)), file}; }

City Repo::at(const std::string& revision) const {
  ok({"restore", revision, "-o", "restored.crp", "--force"});
  return city_in("restored.crp");
}

City Repo::checked_out(const std::string& revision) const {
  remove_path(path("Saves"));
  make_folder(path("Saves"));
  ok({"checkout", revision, "--saves", "Saves", "--name", "Play"});
  return city_in("Saves/Play.crp");
}

std::string Repo::id(const std::string& revision) const {
  return run({"git", "rev-parse", revision}).out.substr(0, 40);
}

City with_road(const City& city, Vec2 start, std::string_view prefab) {
  return played(city, [&](Editor& editor) {
    *editor.city().edit_clock().frame += 1000;
    road(editor, {start, start + Vec2{80, 0}}, prefab);
  });
}

size_t nodes_at(const City& city, Vec2 point) {
  const Nodes& nodes = city.get<NetSection>().nodes;
  size_t count = 0;
  for (const Row row : nodes.rows()) count += distance(nodes.position[row].flat(), point) < 1 ? 1 : 0;
  return count;
}

}  // namespace cityvc::test
