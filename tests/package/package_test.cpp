#include "package/package.hpp"

#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "base/system.hpp"
#include "package/metadata.hpp"
#include "support/real_files.hpp"

using namespace cityvc;
using Catch::Contains;

namespace {

SharedBytes bytes_of(std::string_view text) { return SharedBytes::copy_of(as_bytes(text)); }

Package small_save(u16 format = 12) {
  Entry data = Entry::make("Town_Data", EntryType::data, bytes_of("the city"));
  Entry metadata =
      Entry::make("Town", EntryType::save_metadata, Metadata::for_save("Town", data.checksum).to_bytes());
  return {.format = format, .name = "Town", .main_entry = "Town", .entries = {data, metadata}};
}

}  // namespace

TEST_CASE("Real packages and their metadata are written back as they were") {
  for (const std::string& path : test::real_packages()) {
    CAPTURE(path);
    const SharedBytes file = map_file(path);
    const Package package = Package::parse(file, path);
    CHECK_NOTHROW(package.verify(path));
    CHECK(same_bytes(package.to_bytes().view(), file.view()));
    if (const Entry* entry = package.city_metadata()) {
      const Metadata metadata = Metadata::parse(entry->bytes.view());
      CHECK(metadata.unread_fields == 0);
      CHECK(same_bytes(metadata.to_bytes().view(), entry->bytes.view()));
    }
  }
}

TEST_CASE("A changed city gets new checksums in the index and the metadata") {
  for (u16 format = 4; format <= 12; ++format) {
    Package package = small_save(format);
    package.replace(*package.city_data(), bytes_of("abc"));
    const Package read = Package::parse(package.to_bytes(), "town");
    CHECK(read.format == format);
    CHECK(read.city_data()->checksum == "900150983cd24fb0d6963f7d28e17f72");
    CHECK(Metadata::parse(read.city_metadata()->bytes.view()).text("assetRef") == read.city_data()->checksum);
    CHECK_NOTHROW(read.verify("town"));
  }
}

TEST_CASE("A package cut anywhere is refused by name") {
  const SharedBytes file = small_save().to_bytes();
  for (size_t size = 0; size < file.size(); ++size) {
    REQUIRE_THROWS_WITH(Package::parse(file.share(file.view().first(size)), "town.crp"),
                        Contains("town.crp: "));
  }
  CHECK_THROWS_WITH(Package::parse(file.share(file.view().first(file.size() - 1)), "town.crp"),
                    Contains("cut short"));
}

TEST_CASE("A bit flipped in any entry of a save fails its checksum") {
  const Package package = small_save();
  const SharedBytes file = package.to_bytes();
  for (size_t at = package.index().size(); at < file.size(); ++at) {
    std::string flipped(as_text(file.view()));
    flipped[at] ^= 4;
    REQUIRE_THROWS_WITH(Package::parse(bytes_of(flipped), "town.crp").verify("town.crp"),
                        Contains("fails its checksum"));
  }
}

TEST_CASE("Metadata keeps a field of unknown type and all after it") {
  Metadata metadata = Metadata::for_save("Town", "0");
  metadata.fields.insert(metadata.fields.begin() + 1, {"Future.Type, Game", "novelty", u64{7}});
  const SharedBytes bytes = metadata.to_bytes();
  const Metadata read = Metadata::parse(bytes.view());
  CHECK(read.text("cityName") == "Town");
  CHECK(read.unread_fields == metadata.fields.size() - 1);
  CHECK(same_bytes(read.to_bytes().view(), bytes.view()));
}
