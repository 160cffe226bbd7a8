#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/fixtures.hpp"
#include "history/heights.hpp"
#include "history/pack_reader.hpp"
#include "history/pieces.hpp"
#include "history/snapshot.hpp"
#include "history/transaction.hpp"
#include "history/upkeep.hpp"
#include "stream/encoded_array.hpp"
#include "support/real_files.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

const std::string main_ref = "refs/heads/main";

struct Store {
  static Repository made(const std::string& folder) {
    Repository::create(folder);
    return Repository(folder);
  }

  ObjectId commit(const Snapshot& snapshot, const std::string& ref = main_ref,
                  std::vector<ObjectId> parents = {}) const {
    Transaction transaction(repository);
    const auto tip = repository.find_ref(ref);
    if (tip) parents.insert(parents.begin(), *tip);
    transaction.add(snapshot.objects);
    const ObjectId id = transaction.add_commit(snapshot.tree, parents, repository.sign("Ann"), ref);
    transaction.move_ref(ref, tip, id);
    return id;
  }
  ObjectId commit(const SharedBytes& file, const std::string& ref = main_ref,
                  std::vector<ObjectId> parents = {}) const {
    return commit(Snapshot::of(file, "file", Damage::keep), ref, std::move(parents));
  }
  SharedBytes read(const ObjectId& id) const { return read_version(repository, repository.commit(id)); }
  std::vector<FolderItem> pack_files() const { return list_folder(repository.path() + "objects/pack"); }
  u64 size() const {
    u64 total = 0;
    for (const FolderItem& file : pack_files()) total += file.size;
    return total;
  }

  test::Sandbox box;
  Repository repository = made(box.path(""));
};

SharedBytes text(std::string_view letters) { return SharedBytes::copy_of(as_bytes(letters)); }

/// Replaces a few short stretches with others of any length.
SharedBytes mutated(const SharedBytes& file, Random& random) {
  std::string bytes(as_text(file.view()));
  for (int i = 0; i < 3; ++i) {
    bytes.replace(random.below(bytes.size()), random.below(200),
                  as_text(test::random_bytes(random, random.below(200)).view()));
  }
  return text(bytes);
}

/// A version with any manifest, whose parts are the given tree.
Snapshot handmade(const std::string& manifest, std::vector<Object> objects) {
  const Object blob = Object::make(ObjectType::blob, manifest);
  const Object root =
      make_tree(std::vector<TreeEntry>{{"cityvc.json", blob.id}, {"parts", objects.back().id, true}});
  objects.insert(objects.end(), {blob, root});
  return {{}, root.id, objects};
}

}  // namespace

TEST_CASE("Pieces cover their input, and an edit disturbs only those near it") {
  Random random(1);
  const SharedBytes before = test::random_bytes(random, 500'000);
  const SharedBytes after = mutated(before, random);
  std::set<std::string_view> known;
  for (const ByteView piece : cut_into_pieces(before.view(), 4096)) known.insert(as_text(piece));
  std::string joined;
  size_t fresh = 0;
  for (const ByteView piece : cut_into_pieces(after.view(), 4096)) {
    joined += as_text(piece);
    if (!known.contains(as_text(piece))) fresh += piece.size();
  }
  CHECK(same_bytes(as_bytes(joined), after.view()));
  CHECK(fresh < 40'000);
}

TEST_CASE("Tiles of heights mean the same in every release") {
  // Stored versions depend on this. If it fails, the store needs a new format, and the old code must stay to
  // read it.
  Random random(2);
  std::vector<u16> points(TerrainPoints::side * TerrainPoints::side);
  for (size_t i = 2; i < points.size(); ++i) {
    const u32 spread = std::array<u32, 5>{1, 2, 100, 300, 65536}.at(i / 700 % 5);
    points[i] = static_cast<u16>(2 * points[i - 1] - points[i - 2] + random.below(spread) - spread / 2);
  }
  StreamWriter out;
  encode_array<u16>(out, points);
  const std::vector<SharedBytes> tiles =
      Heights::decode(out.bytes.view()).value().tiles();  // NOLINT(bugprone-unchecked-optional-access)
  CHECK(same_bytes(Heights::from_tiles(tiles).encode().view(), out.bytes.view()));
  CHECK(sha1({out.bytes.view(), tiles.at(12).view(), tiles.back().view()}).hex() ==
        "7760a5b7eec3a5c2cf42cbe9ecf2a921647b165f");
}

TEST_CASE("Terrain that another program encoded is kept as its bytes") {
  const City city = test::town(1);
  const ByteView body = std::ranges::find(city.spans(), TerrainSection::tag, &SectionSpan::tag)->body;
  // Two runs of 128 repeats become three shorter ones.
  Package package = city.package();
  std::string stream(as_text(package.city_data()->bytes.view()));
  stream.replace(stream.find("\xFF\xFF\xFF\xFF", body.data() - package.city_data()->bytes.view().data()), 2,
                 "\xFF\xBF\xBF");
  package.replace(*package.city_data(), text(stream));
  const Store store;
  for (const SharedBytes& file : {city.file(), package.to_bytes()})
    CHECK(same_bytes(store.read(store.commit(file)).view(), file.view()));
  CHECK_THAT(store.box.run({"git", "ls-tree", "HEAD~:parts"}).out, Contains(".heights"));
  CHECK_THAT(store.box.run({"git", "ls-tree", "HEAD:parts"}).out, !Contains(".heights"));
}

TEST_CASE("Every version survives the joining of packs and repacking, and git agrees") {
  Random random(3);
  const Store store;
  std::vector<std::pair<ObjectId, SharedBytes>> versions;
  SharedBytes file = test::random_bytes(random, 1'300'000);
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 20; ++i) {
      file = mutated(file, random);
      versions.emplace_back(store.commit(file), file);
    }
    CHECK(store.pack_files().size() < 20);
    test::check_with_git(store.box);
    const Repacked repacked = repack(Transaction(store.repository));
    CHECK(repacked.bytes_after < file.size() * 103 / 100 + versions.size() * 3000);
    CHECK(store.pack_files().size() == 2);
    test::check_with_git(store.box);
    for (const auto& [id, bytes] : versions) CHECK(same_bytes(store.read(id).view(), bytes.view()));
  }
}

TEST_CASE("Packs of unrelated versions are joined once they are many") {
  Random random(5);
  const Store store;
  std::vector<std::pair<ObjectId, SharedBytes>> versions;
  size_t most_files = 0;
  for (int i = 0; i < 20; ++i) {
    const SharedBytes file = test::random_bytes(random, 20'000);
    versions.emplace_back(store.commit(file), file);
    most_files = std::max(most_files, store.pack_files().size());
  }
  CHECK(most_files == 32);
  CHECK(store.pack_files().size() < 20);
  test::check_with_git(store.box);
  for (const auto& [id, bytes] : versions) CHECK(same_bytes(store.read(id).view(), bytes.view()));
}

TEST_CASE("A commit stores scattered edits as deltas, in chains of bounded length") {
  Random random(6);
  const Store store;
  std::vector<std::pair<ObjectId, SharedBytes>> versions;
  SharedBytes file = test::random_bytes(random, 15'000);
  for (int i = 0; i < 70; ++i) {
    file = mutated(file, random);
    versions.emplace_back(store.commit(file), file);
  }
  CHECK(store.size() < versions.size() * 2500);
  test::check_with_git(store.box);
  CHECK_THAT(store.box.run({"sh", "-c", "git verify-pack -s .git/objects/pack/*.idx"}).out,
             Contains("length = 40:") && !Contains("length = 41:"));
  for (const auto& [id, bytes] : versions) CHECK(same_bytes(store.read(id).view(), bytes.view()));
}

TEST_CASE("A new version does not lean on a damaged pack") {
  Random random(7);
  const Store store;
  const SharedBytes first = test::random_bytes(random, 15'000);
  store.commit(first);
  const std::string name =
      ".git/objects/pack/" + std::ranges::max(store.pack_files(), {}, &FolderItem::name).name;
  std::string bytes = store.box.read(name);
  bytes[bytes.size() / 2] ^= 1;
  store.box.write(name, as_bytes(bytes));
  const SharedBytes second = mutated(first, random);
  CHECK(same_bytes(store.read(store.commit(second)).view(), second.view()));
  CHECK(store.box.read(name) == bytes);
}

TEST_CASE("Pieces read straight from a pack are git's, and a damaged pack gives no other") {
  Random random(4);
  const Store store;
  SharedBytes file = test::random_bytes(random, 6000);
  for (int i = 0; i < 6; ++i) store.commit(file = mutated(file, random));
  repack(Transaction(store.repository));
  const ObjectStore objects = store.repository.objects();
  std::vector<Object> blobs;
  for (const ObjectId& id : objects.all()) blobs.push_back(objects.read_verified(id));
  std::erase_if(blobs, [](const Object& object) { return object.type != ObjectType::blob; });

  const std::string name =
      ".git/objects/pack/" + std::ranges::max(store.pack_files(), {}, &FolderItem::name).name;
  const std::string sound = store.box.read(name);
  for (int round = 0; round < 200; ++round) {
    std::string bytes = sound;
    for (int i = 0; i < round; i += 20) bytes[random.below(bytes.size())] = static_cast<char>(random.next());
    store.box.write(name, as_bytes(bytes));
    const std::vector<PackFile> packs = open_packs(objects.folder() + "/pack");
    const PieceReader reader(packs);
    CHECK(std::ranges::all_of(blobs, [&](const Object& blob) {
      const std::optional<Buffer> read = reader.read(blob.id);
      return read ? same_bytes(read->view(), blob.bytes.view()) : round > 0;
    }));
  }
}

TEST_CASE("A small edit to a real map stores at most a twentieth of the file") {
  for (const std::string& path : test::real_maps()) {
    const Store store;
    const City city = load_city(path);
    store.commit(city.file());
    const u64 first = store.size();
    store.commit(test::played_on(city, 1).file());
    CHECK(store.size() - first < city.file().size() / 20);
  }
}

TEST_CASE("Branches, tags and merges") {
  const Store store;
  const Repository& repository = store.repository;
  const ObjectId base = store.commit(text("base"));
  const ObjectId ours = store.commit(text("ours"));
  const ObjectId theirs = store.commit(text("theirs"), "refs/heads/друг", {base});
  const ObjectId merged = store.commit(text("both"), main_ref, {theirs});
  CHECK(repository.merge_bases(ours, theirs) == std::vector{base});
  CHECK(repository.commit(merged).parents == std::vector{ours, theirs});
  CHECK(repository.resolve("main^2") == theirs);
  CHECK(repository.history(std::array{merged}).size() == 4);
  CHECK(repository.history(std::array{merged}, 1).at(0).id == merged);
  CHECK(repository.refs(branch_prefix).size() == 2);

  Transaction transaction(repository);
  transaction.move_ref("refs/tags/start", std::nullopt, base);
  CHECK(repository.resolve("start") == base);
  CHECK_THROWS_WITH(transaction.move_ref("refs/tags/start", std::nullopt, ours), Contains("another program"));
  CHECK_THROWS_WITH(transaction.move_ref(main_ref, ours, base), Contains("another program"));
  CHECK_THROWS_WITH(transaction.move_ref("refs/tags/start", ours, std::nullopt), Contains("another program"));
  CHECK_THROWS_WITH(transaction.move_ref("refs/heads/../../x", std::nullopt, base), Contains("cannot name"));
  CHECK(repository.find_ref(main_ref) == merged);
  transaction.move_ref("refs/tags/start", base, std::nullopt);
  CHECK(repository.refs(tag_prefix).empty());
  transaction.set_current_ref("refs/heads/друг");
  CHECK(repository.resolve("HEAD") == theirs);
  test::check_with_git(store.box);
}

TEST_CASE("A version that is not what its manifest says is never restored") {
  const Store store;
  const Object piece = Object::make(ObjectType::blob, "abc");
  std::vector<Object> parts{piece, make_tree(std::vector<TreeEntry>{{"00", piece.id}})};
  const auto restored = [&](const std::string& manifest) {
    return store.read(store.commit(handmade(manifest, parts)));
  };
  CHECK_THROWS_WITH(restored(R"({"store_format": 2})"), Contains("newer cityvc"));
  CHECK_THROWS_WITH(restored("{"), Contains("manifest is damaged"));
  CHECK_THROWS_WITH(restored(Manifest{"00", 3}.to_json()), Contains("fails its checksum"));
  CHECK_THROWS_WITH(restored(Manifest{"00", 2}.to_json()), Contains("longer"));
  CHECK_THROWS_WITH(restored(Manifest{"00", u64{1} << 40}.to_json()), Contains("1 GiB"));
  for (int i = 0; i < 40; ++i)
    parts.push_back(
        make_tree(std::vector<TreeEntry>{{"00", parts.back().id, true}, {"01", parts.back().id, true}}));
  CHECK_THROWS_WITH(restored(Manifest{"00", 3}.to_json()), Contains("too many pieces"));
}

TEST_CASE("The manifest says which city it is, when, and what it needs") {
  City city = test::town(1);
  city.edit_game().city_id.assign("the id");
  *city.edit_clock().frame = 77;
  *city.edit_clock().build_index = 5;
  Metadata metadata = city.metadata();
  const std::vector<ModInfo> mods{{"Anarchy", 123456789}, {"Local"}};
  REQUIRE(metadata.set("mods", mods));
  city.set_metadata(metadata);
  const Store store;
  const Commit version = store.repository.commit(store.commit(city.saved().file()));
  const CityFacts facts = read_manifest(store.repository, version).city.value_or(CityFacts());
  CHECK(facts.id == "the id");
  CHECK(facts.frame == 77);
  CHECK(facts.build_index == 5);
  CHECK(facts.counts.at("trees") == 30);
  CHECK(read_needs(store.repository, version).mods == mods);
}
