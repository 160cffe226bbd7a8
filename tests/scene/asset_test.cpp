#include "scene/asset.hpp"

#include <catch2/catch.hpp>
#include <filesystem>

#include "base/error.hpp"
#include "base/random.hpp"
#include "support/hand_asset.hpp"
#include "support/program.hpp"
#include "support/real_files.hpp"
#include "support/schema.hpp"

using namespace cityvc;
using Catch::Contains;
using test::HandAsset;

namespace {

const std::vector<std::string> valid;

std::string document_of(const SharedBytes& file) {
  std::string text;
  Asset(file, "a.crp").scene.write([&](ByteView bytes) { text += as_text(bytes); });
  return text;
}

std::string imported(const std::string& document, const SharedBytes& onto) {
  return std::string(as_text(import_asset(as_bytes(document), "a.json", Asset(onto, "a.crp")).file.view()));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE_THAT(text, Contains(std::string(from)));
  return text.replace(text.find(from), from.size(), to);
}

std::string text_of(const HandAsset& asset) { return std::string(as_text(asset.bytes().view())); }

test::Ran merged(const test::Sandbox& box, const HandAsset& ours, const HandAsset& theirs,
                 std::vector<std::string> options) {
  box.write("base.crp", HandAsset{}.bytes().view());
  box.write("ours.crp", ours.bytes().view());
  box.write("theirs.crp", theirs.bytes().view());
  options.insert(options.begin(), {"merge-file", "base.crp", "ours.crp", "theirs.crp", "-o", "out.crp"});
  return box.cityvc(options);
}

}  // namespace

TEST_CASE("an asset of each package format exports and imports to the same bytes") {
  const HandAsset asset{.format = static_cast<u16>(GENERATE(range(4, 13))),
                        .shine = std::bit_cast<float>(0xFFC00123U)};
  const std::string document = document_of(asset.bytes());
  CHECK_THAT(document, !Contains("Opaque") && Contains("\"Hut_Data/Paint/..%2Fskin\"") &&
                           Contains("\"m_maxSnapDistance\":7.5"));
  CHECK(test::schema_errors("scene-asset", document) == valid);
  CHECK(imported("\xEF\xBB\xBF" + replaced(document, "7.5", "75e-1\r\n"), asset.bytes()) == text_of(asset));
}

TEST_CASE("an edit mends every checksum above it, even in an opaque entry") {
  const bool mystery = GENERATE(false, true);
  const SharedBytes file = HandAsset{.with_mystery = mystery}.bytes();
  CHECK(imported(replaced(document_of(file), ":0.5", ":0.25"), file) ==
        text_of({.shine = 0.25F, .with_mystery = mystery}));
}

TEST_CASE("info lists only the entry with an unknown component as opaque") {
  const test::Sandbox box;
  box.write("a.crp", HandAsset{.with_mystery = true}.bytes().view());
  CHECK_THAT(box.cityvc({"info", "a.crp"}).out, Contains("Opaque") && Contains("Cloth"));
  CHECK_THAT(box.cityvc({"info", "a.crp", "--json"}).out, Contains("\"opaque\": [\n    \"Hut_Data\"\n  ]"));
}

TEST_CASE("a bad asset document is refused with its path and field") {
  const SharedBytes file = HandAsset{}.bytes();
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"\"m_cellWidth\":2", "\"m_cellWidth\":2.5",
       "Hut_Data: BuildingInfo: field \"m_cellWidth\": must be a whole"},
      {"m_cellWidth", "m_cellWidht", "field \"m_cellWidht\": is no field"},
      {"7.5", "true", "m_paths[0]: field \"m_maxSnapDistance\": must be a number"},
      {"\"width\":0", "\"width\":9", "skin: Texture2D: field \"image\": only describes"},
      {"\"materials\":[", R"("materials":["00000000000000000000000000000000",)",
       "Hut_Data: field \"materials\": no entry"},
      {"MeshRenderer", "Light", "Hut_Data: Light: the package has no component"},
  }));
  CHECK_THROWS_WITH(imported(replaced(document_of(file), from, to), file),
                    Contains("a.json: ") && Contains(message));
}

TEST_CASE("a package with any byte damaged is refused or comes back the same") {
  Random random(5);
  size_t accepted = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = text_of({});
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
    const SharedBytes file = SharedBytes::copy_of(as_bytes(bytes));
    try {
      Package::parse(file, "a.crp");
    } catch (const Error&) {
      continue;
    }
    ++accepted;
    CHECK(imported(document_of(file), file) == bytes);
  }
  CHECK(accepted > 100);
}

TEST_CASE("a merge of assets carries their picture and our field") {
  const test::Sandbox box;
  CHECK(merged(box, {.shine = 1, .width = 4}, {.picture = "second"}, {}).exit_code == 0);
  CHECK(box.read("out.crp") == text_of({.shine = 1, .width = 4, .picture = "second"}));

  const test::Ran diff = box.cityvc({"diff", "base.crp", "ours.crp"});
  CHECK(diff.exit_code == 1);
  CHECK(diff.out ==
        "~ Hut_Data\n    BuildingInfo.m_cellWidth: 2 -> 4\n~ Hut_Data/Paint\n    "
        "Material.properties[_Shine].number: 0.5 -> 1\n2 edits.\n");
  CHECK(test::schema_errors("scene-diff", box.cityvc({"diff", "base.crp", "out.crp", "--json"}).out) ==
        valid);
  CHECK(box.cityvc({"export", "ours.crp", "-o", "ours.json"}).exit_code == 0);
  CHECK(box.cityvc({"diff", "ours.json", "ours.crp"}).exit_code == 0);
}

TEST_CASE("a conflict between assets writes nothing until a side is chosen") {
  const test::Sandbox box;
  const test::Ran stopped = merged(box, {.shine = 1, .width = 4}, {.width = 5}, {"--json"});
  CHECK(stopped.exit_code == 1);
  CHECK_THAT(stopped.out, Contains("\"field\":\"m_cellWidth\""));
  CHECK(test::schema_errors("scene-merge", stopped.out) == valid);
  CHECK(!box.has("out.crp"));
  CHECK(merged(box, {.shine = 1, .width = 4}, {.width = 5}, {"--prefer", "theirs"}).exit_code == 0);
  CHECK(box.read("out.crp") == text_of({.shine = 1, .width = 5}));
}

TEST_CASE("extract stays in its folder and replaces nothing unasked") {
  const test::Sandbox box;
  Package package = Package::parse(HandAsset{}.bytes(), "a.crp");
  package.entries[0].name = "../skin";
  package.entries[1].name = "NUL";
  package.entries[2].name = "HUT";
  box.write("a.crp", package.to_bytes().view());
  CHECK(test::schema_errors("extract", box.cityvc({"extract", "a.crp", "-o", "out", "--json"}).out) == valid);
  CHECK_THAT(box.read("out/_skin.dds"), Catch::StartsWith("DDS ") && Catch::EndsWith("first"));
  CHECK((box.has("out/_NUL.bin") && box.has("out/HUT.bin") && box.has("out/Hut (2).bin")));
  CHECK(box.cityvc({"extract", "a.crp", "-o", "out"}).exit_code == 2);

  box.write("precious", as_bytes("mine"));
  std::filesystem::remove(box.path("out/HUT.bin"));
  std::filesystem::create_symlink("../precious", box.path("out/HUT.bin"));
  CHECK(box.cityvc({"extract", "a.crp", "-o", "out", "--force"}).exit_code == 0);
  CHECK(box.read("precious") == "mine");
}

TEST_CASE("real assets have no opaque entry and come back identical") {
  for (const std::string& path : test::real_packages()) {
    const SharedBytes file = map_file(path);
    if (Package::parse(file, path).city_data() != nullptr) continue;
    INFO(path);
    const std::string document = document_of(file);
    CHECK(document.find("\"Opaque\"") == std::string::npos);
    CHECK((imported(document, file) == as_text(file.view())));
  }
}

TEST_CASE("an entry patched by hand is read as the game reads it") {
  BinaryWriter out;
  out.write<u8>(0);
  out.text("PropInfoGen, Assembly-CSharp");
  out.text("Sign");
  out.write<i32>(1);
  out.bytes.append(as_bytes(".ignored"));
  Package package{.entries = {Entry::make("Sign", EntryType::object, SharedBytes(std::move(out.bytes)))}};
  CHECK_THAT(document_of(package.to_bytes()), Contains("Opaque"));
  package.entries[0].checksum = std::string(32, '0');
  const SharedBytes file = package.to_bytes();
  CHECK_THAT(document_of(file), Contains("PropInfoGen"));
  CHECK(imported(document_of(file), file) == as_text(file.view()));
}
