#include <algorithm>

#include "app/source.hpp"
#include "base/system.hpp"
#include "history/fixtures.hpp"
#include "support/real_files.hpp"
#include "support/repo.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

struct History : test::Repo {
  std::string commit(const SharedBytes& file) const {
    write("Мой save.CRP", file.view());
    return ok({"commit", "Мой save.CRP", "-m", "Work"});
  }
  bool restores(const std::string& revision, const SharedBytes& file) const {
    ok({"restore", revision, "-o", "out.crp", "--force"});
    return read("out.crp") == as_text(file.view());
  }
  std::string git_log(const std::string& format) const {
    return run({"git", "log", "-1", "--format=" + format}).out;
  }
  std::string count() const { return run({"git", "rev-list", "--count", "--all"}).out; }
  std::vector<FolderItem> pack_files() const { return list_folder(path(".git/objects/pack")); }
};

}  // namespace

TEST_CASE("Versions come back by any of their names") {
  const History box;
  CHECK_THAT(box.ok({"log"}), Contains("No versions on main"));
  CHECK_THAT(box.refusal({"restore", "HEAD", "-o", "x"}), Contains("Nothing has been committed"));
  const SharedBytes first = test::town(1).file();
  const SharedBytes second = test::town(2).file();
  box.commit(first);
  const std::string id = box.git_log("%H").substr(0, 7);
  box.commit(second);
  CHECK_THAT(box.commit(second), Contains("identical"));
  CHECK(box.count() == "2\n");
  CHECK(box.restores("HEAD~1", first));
  CHECK(box.restores(id, first));
  CHECK(box.restores("main", second));
  CHECK_THAT(box.refusal({"restore", "HEAD~2", "-o", "x"}), Contains("HEAD~2: no such version"));
  CHECK_THAT(box.refusal({"restore", "HEAD~1", "-o", "out.crp"}), Contains("--force"));
  CHECK(same_bytes(as_bytes(box.read("out.crp")), second.view()));
  CHECK_THAT(box.ok({"log"}), Contains(id) && Contains("Work") && Contains("30 trees"));
  CHECK_THAT(box.ok({"log", "-n", "1"}), !Contains(id));
  CHECK_THAT(box.ok({"log", "--json"}), Contains(box.run({"sha256sum", "out.crp"}).out.substr(0, 64)));
  test::check_with_git(box);

  const Session session{box.path("")};
  CHECK(same_bytes(open_source(session, "HEAD~1").bytes.view(), first.view()));
  CHECK(same_bytes(open_source(session, box.path("out.crp")).bytes.view(), second.view()));
  CHECK_THROWS_WITH(open_source(session, "typo.crp"),
                    Contains("typo.crp: no such file, and no such version"));
}

TEST_CASE("Every real package commits and restores identically, before and after gc") {
  const History box;
  const std::vector<std::string> packages = test::real_packages();
  for (const std::string& path : packages) {
    box.ok({"commit", path, "-m", path, "--replace"});
    CHECK(box.restores("HEAD", map_file(path)));
  }
  box.ok({"gc"});
  for (size_t i = 0; i < packages.size(); ++i)
    CHECK(box.restores("HEAD~" + std::to_string(packages.size() - 1 - i), map_file(packages[i])));
  test::check_with_git(box);
}

TEST_CASE("Saves of unknown formats are kept") {
  const History box;
  Random random(1);
  Package package = test::town(1).package();
  package.replace(*package.city_data(), test::random_bytes(random, 50'000));
  const std::string unknown_package = std::string("CRAP\x20\0", 6) + std::string(500, '\xFE');
  for (const SharedBytes& file : {package.to_bytes(), SharedBytes::copy_of(as_bytes(unknown_package))}) {
    box.commit(file);
    CHECK(box.restores("HEAD", file));
  }
}

TEST_CASE("A damaged file is stored only by force") {
  const std::string sound(as_text(test::town(1).file().view()));
  std::string flipped = sound;
  flipped[sound.size() / 2] ^= 4;
  for (const auto& [bytes, cause] : {std::pair{sound.substr(0, sound.size() / 2), "cut short"},
                                     {"", "empty"},
                                     {flipped, "checksum"},
                                     {"hello", "not a Cities"}}) {
    const History box;
    box.write("bad.crp", as_bytes(bytes));
    CHECK_THAT(box.refusal({"commit", "bad.crp", "-m", "x"}),
               Contains("bad.crp") && Contains(cause) && Contains("--force"));
    CHECK(box.pack_files().empty());
    box.ok({"commit", "bad.crp", "-m", "x", "--force"});
    CHECK(box.restores("HEAD", SharedBytes::copy_of(as_bytes(bytes))));
    CHECK_THAT(box.ok({"log"}), Contains(cause));
    test::check_with_git(box);
  }
}

TEST_CASE("Another project's repository is left alone") {
  const test::Sandbox box;
  box.write("a.crp", test::town(1).file().view());
  CHECK_THAT(box.cityvc({"log"}).err, Contains("cityvc init"));
  box.run({"git", "init", "-q"});
  box.run({"git", "init", "-q", "--bare", "bare"});
  for (const char* folder : {".", "bare"}) {
    CHECK(box.cityvc({"-C", folder, "init"}).exit_code == 2);
    CHECK(box.cityvc({"-C", folder, "commit", "a.crp", "-m", "x"}).exit_code == 2);
    CHECK(box.cityvc({"-C", folder, "gc"}).exit_code == 2);
    CHECK_THAT(box.run({"git", "-C", folder, "count-objects", "-v"}).out,
               Contains("count: 0") && Contains("in-pack: 0"));
  }
  box.write("my/city/notes/plan.txt", as_bytes("plan"));
  CHECK(box.cityvc({"init", "my/city"}).exit_code == 0);
  CHECK(box.cityvc({"-C", "my/city/notes", "commit", "a.crp", "-m", "Inside"}).exit_code == 0);
  CHECK_THAT(box.cityvc({"init", "my/city"}).out, Contains("already"));
  CHECK_THAT(box.run({"git", "-C", "my/city", "log"}).out, Contains("Inside"));
  CHECK(box.read("my/city/notes/plan.txt") == "plan");
}

TEST_CASE("A history that git has copied or repacked still works") {
  const History box;
  const SharedBytes file = test::town(1).file();
  box.commit(file);
  box.commit(test::town(2).file());
  REQUIRE(box.run({"git", "clone", "-q", "--bare", "--no-local", ".", "copy"}).exit_code == 0);
  box.ok({"-C", "copy", "restore", "HEAD~", "-o", "copied.crp"});
  CHECK(same_bytes(as_bytes(box.read("copied.crp")), file.view()));
  REQUIRE(box.run({"git", "gc", "-q"}).exit_code == 0);
  REQUIRE(
      box.run({"git", "-c", "user.name=A", "-c", "user.email=a@b", "tag", "-m", "Loose", "first", "HEAD~"})
          .exit_code == 0);
  box.commit(test::town(3).file());
  box.ok({"gc"});
  CHECK(box.restores("first", file));
  test::check_with_git(box);
}

TEST_CASE("Authors and messages may be awkward") {
  const History box;
  u64 seed = 0;
  const auto signed_as = [&](const std::string& author, const std::string& message = "x") {
    box.write("a.crp", test::town(++seed).file().view());
    box.ok({"commit", "a.crp", "--author", author, "-m", message});
    return box.git_log("%an|%ae");
  };
  CHECK(signed_as("") == login_name() + "|\n");
  box.write(".gitconfig", as_bytes("[user]\nname = Ann\nemail = ann@example.org\n"));
  CHECK(signed_as("") == "Ann|ann@example.org\n");
  CHECK(signed_as("Борис <b@example.org>", "") == "Борис|b@example.org\n");
  CHECK(signed_as("<xX\nMayor>Xx") == "xX MayorXx|\n");
  signed_as("...", "# Roads\r\n\n\x1B[2J\xFF {}");
  CHECK_THAT(box.ok({"log"}), Contains("  ...\n    # Roads\n\n") && !Contains("\x1B"));
  CHECK_THAT(box.ok({"log", "--json"}), Contains("# Roads\\r\\n"));
  test::check_with_git(box);
}

TEST_CASE("Commands at once lose nothing") {
  const History box;
  for (int i = 0; i < 6; ++i) box.write(std::to_string(i) + ".crp", test::town(i).file().view());
  const std::string script =
      R"(for f in ?.crp; do ("$0" commit $f -m $f && "$0" gc && "$0" restore HEAD -o $f.out || echo FAILED) & done; wait)";
  const test::Ran ran = box.run({"sh", "-c", script, test::program_path()});
  CAPTURE(ran.err);
  CHECK_THAT(ran.out, !Contains("FAILED"));
  CHECK(box.count() == "6\n");
  test::check_with_git(box);
}

TEST_CASE("What a killed command leaves needs no repair") {
  const History box;
  box.commit(test::town(1).file());
  box.write(".git/refs/heads/main.lock", {});
  box.write(".git/objects/pack/.cityvc-00000000.tmp", as_bytes("PACK"));
  box.commit(test::town(2).file());
  CHECK(box.count() == "2\n");
  for (const FolderItem& file : box.pack_files()) CHECK(file.name.starts_with("pack-"));
}

TEST_CASE("A damaged store is reported, and neither restored nor repacked") {
  const History box;
  box.commit(test::town(1).file());
  const std::string pack =
      ".git/objects/pack/" + std::ranges::max(box.pack_files(), {}, &FolderItem::name).name;
  std::string bytes = box.read(pack);
  bytes[40] ^= 1;
  box.write(pack, as_bytes(bytes));
  CHECK_THAT(box.refusal({"restore", "HEAD", "-o", "out.crp"}), Contains("damaged"));
  CHECK_FALSE(box.has("out.crp"));
  CHECK_THAT(box.refusal({"gc"}), Contains("damaged"));
  CHECK(box.has(pack));
}
