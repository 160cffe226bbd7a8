#include "history/pack_reader.hpp"

#include <libdeflate.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/system.hpp"
#include "history/delta.hpp"
#include "history/pieces.hpp"
#include "stream/stream.hpp"

namespace cityvc {
namespace {

constexpr size_t id_size = sizeof(ObjectId);
constexpr size_t index_header_size = PackFormat::index_start.size() + 256 * sizeof(u32);
constexpr size_t index_row_size = id_size + 2 * sizeof(u32);

void require(bool holds) {
  if (!holds) fail(ErrorCode::unsupported, "not a packed piece");
}

}  // namespace

std::optional<PackFile> PackFile::open(const std::string& stem) {
  PackFile file;
  try {
    file.pack_ = map_file(stem + ".pack");
    file.index_ = map_file(stem + ".idx");
  } catch (const Error&) {
    return std::nullopt;
  }
  const ByteView pack = file.pack_.view();
  const ByteView index = file.index_.view();
  if (pack.size() < PackFormat::header_size + id_size || !as_text(pack).starts_with(PackFormat::pack_start))
    return std::nullopt;
  const size_t count = load_big_endian<u32>(&pack[PackFormat::pack_start.size()]);
  if (index.size() != index_header_size + count * index_row_size + 2 * id_size ||
      !as_text(index).starts_with(PackFormat::index_start) ||
      !same_bytes(index.last(2 * id_size).first(id_size), pack.last(id_size))) {
    return std::nullopt;
  }
  file.ids_ = {reinterpret_cast<const ObjectId*>(&index[index_header_size]), count};
  return file;
}

bool PackFile::checksums_hold() const {
  return std::ranges::all_of(std::array{pack_.view(), index_.view()}, [](ByteView file) {
    return same_bytes(sha1({file.first(file.size() - id_size)}).bytes, file.last(id_size));
  });
}

u32 PackFile::crc(size_t row) const {
  return load_big_endian<u32>(&index_.view()[index_header_size + ids_.size_bytes() + row * sizeof(u32)]);
}

// The table of offsets follows that of CRCs.
u32 PackFile::offset(size_t row) const { return crc(ids_.size() + row); }

std::vector<PackFile> open_packs(const std::string& folder) {
  std::vector<FolderItem> items = list_folder(folder);
  std::ranges::sort(items, std::greater(), &FolderItem::size);
  std::vector<PackFile> packs;
  for (const FolderItem& item : items) {
    if (!item.name.ends_with(".idx")) continue;
    if (auto pack = PackFile::open(folder + "/" + item.name.substr(0, item.name.rfind('.'))))
      packs.push_back(std::move(*pack));
  }
  return packs;
}

PieceReader::PieceReader(std::span<const PackFile> packs)
    : packs_(packs), inflater_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
  if (!inflater_) throw std::bad_alloc();
}

std::optional<Buffer> PieceReader::read(const ObjectId& id, size_t most_deltas) const {
  for (const PackFile& pack : packs_) {
    const auto found = std::ranges::lower_bound(pack.ids(), id);
    if (found == pack.ids().end() || *found != id) continue;
    try {
      return unpack(pack.bytes(), pack.offset(found - pack.ids().begin()), most_deltas);
    } catch (const Error&) {
      continue;
    }
  }
  return std::nullopt;
}

Buffer PieceReader::unpack(ByteView pack, size_t offset, size_t most_deltas) const {
  require(offset < pack.size());
  StreamReader in(pack.subspan(offset));
  u8 byte = in.read<u8>();
  const int type = byte >> 4 & 7;
  size_t size = byte & 0xF;
  if ((byte & PackFormat::more) != 0) size |= read_delta_size(in) << 4;
  require(size <= largest_piece &&
          (type == static_cast<int>(ObjectType::blob) || type == PackFormat::offset_delta));

  size_t distance = 0;
  if (type == PackFormat::offset_delta) {
    require(most_deltas > 0);
    do {
      byte = in.read<u8>();
      distance = (distance << 7 | (byte & 0x7F)) + ((byte & PackFormat::more) != 0 ? 1 : 0);
      require(distance <= offset);
    } while ((byte & PackFormat::more) != 0);
  }
  Buffer data(size);
  require(size > 0 && libdeflate_zlib_decompress(inflater_.get(), in.rest().data(), in.left(), data.data(),
                                                 size, nullptr) == LIBDEFLATE_SUCCESS);
  if (type != PackFormat::offset_delta) return data;
  return apply_delta(unpack(pack, offset - distance, most_deltas - 1).view(), data.view(), largest_piece);
}

}  // namespace cityvc
