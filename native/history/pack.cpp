#include "history/pack.hpp"

#include <libdeflate.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/pack_reader.hpp"
#include "stream/stream.hpp"

namespace cityvc {
namespace {

/// Larger offsets need another table in the index.
constexpr size_t largest_pack = size_t{1} << 31;

void write_type_and_size(Buffer& out, u8 type, size_t size) {
  size_t byte = type << 4 | (size & 0xF);
  for (size >>= 4; size != 0; size >>= 7) {
    *out.extend(1) = static_cast<u8>(byte | PackFormat::more);
    byte = size & 0x7F;
  }
  *out.extend(1) = static_cast<u8>(byte);
}

void write_distance(Buffer& out, size_t distance) {
  std::string bytes(1, static_cast<char>(distance & 0x7F));
  while ((distance >>= 7) != 0) bytes.insert(0, 1, static_cast<char>(PackFormat::more | (--distance & 0x7F)));
  out.append(as_bytes(bytes));
}

}  // namespace

Deflater::Deflater(int level) : state_(libdeflate_alloc_compressor(level), libdeflate_free_compressor) {
  if (!state_) throw std::bad_alloc();
}

std::string Deflater::operator()(ByteView bytes) const {
  std::string out(libdeflate_zlib_compress_bound(state_.get(), bytes.size()), '\0');
  out.resize(libdeflate_zlib_compress(state_.get(), bytes.data(), bytes.size(), out.data(), out.size()));
  return out;
}

void PackWriter::add(std::span<const PackEntry> entries) {
  constexpr size_t longest_entry_header = 12;
  size_t room = body_.size();
  for (const PackEntry& entry : entries) room += longest_entry_header + entry.deflated.size();
  body_.reserve(std::bit_ceil(room));
  for (const PackEntry& entry : entries) add(entry);
}

void PackWriter::add(const PackEntry& entry) {
  const size_t start = body_.size();
  const auto offset = static_cast<u32>(PackFormat::header_size + start);
  write_type_and_size(body_, entry.base ? PackFormat::offset_delta : static_cast<u8>(entry.type),
                      entry.data_size);
  if (entry.base) write_distance(body_, offset - places_.at(*entry.base).offset);
  body_.append(as_bytes(entry.deflated));
  places_[entry.id] = {offset, libdeflate_crc32(0, body_.data() + start, body_.size() - start)};
}

bool PackWriter::absorb(const std::string& stem) {
  const std::optional<PackFile> pack = PackFile::open(stem);
  if (!pack || !pack->checksums_hold()) return false;
  const size_t count = pack->ids().size();
  std::map<ObjectId, Place> added;
  for (size_t i = 0; i < count; ++i) {
    if (places_.contains(pack->ids()[i])) continue;
    // Deltas name their base by distance or by id, so entries may move as one block.
    added[pack->ids()[i]] = {static_cast<u32>(body_.size() + pack->offset(i)), pack->crc(i)};
  }
  if (added.size() != count) return added.empty();
  places_.merge(added);
  body_.append(pack->bytes().subspan(PackFormat::header_size));
  return true;
}

Buffer PackWriter::index(const ObjectId& pack_checksum) const {
  StreamWriter out;
  out.bytes.append(as_bytes(PackFormat::index_start));
  std::array<u32, 256> with_first_byte{};
  for (const auto& [id, place] : places_) ++with_first_byte.at(id.bytes[0]);
  u32 so_far = 0;
  for (const u32 count : with_first_byte) out.write(so_far += count);
  for (const auto& [id, place] : places_) out.bytes.append(id.bytes);
  for (const auto& [id, place] : places_) out.write(place.crc);
  for (const auto& [id, place] : places_) out.write(place.offset);
  out.bytes.append(pack_checksum.bytes);
  out.bytes.append(sha1({out.bytes.view()}).bytes);
  return std::move(out.bytes);
}

std::string PackWriter::write(const std::string& folder) const {
  if (PackFormat::header_size + size() >= largest_pack)
    fail(ErrorCode::refused, "{}: cannot store 2 GiB or more at once", folder);
  StreamWriter header;
  header.bytes.append(as_bytes(PackFormat::pack_start));
  header.write(static_cast<u32>(places_.size()));
  const ObjectId checksum = sha1({header.bytes.view(), body_.view()});
  std::string stem = fmt::format("{}/pack-{}", folder, checksum.hex());
  make_folder(folder);
  write_file(stem + ".pack", std::array<ByteView, 3>{header.bytes.view(), body_.view(), checksum.bytes},
             Existing::replace);
  write_file(stem + ".idx", index(checksum).view(), Existing::replace);
  return stem;
}

}  // namespace cityvc
