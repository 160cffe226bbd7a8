#include "history/delta.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"

namespace cityvc {
namespace {

constexpr size_t window = sizeof(u64);
/// A copy takes about five bytes that do not compress.
constexpr size_t shortest_copy = 12;
constexpr size_t longest_copy = 0xFFFF;
constexpr size_t longest_insert = 0x7F;
constexpr u64 no_feature = ~u64{0};

u64 window_hash(const u8* at) {
  u64 word = 0;
  std::memcpy(&word, at, window);
  word = (word + 1) * 0x9E3779B97F4A7C15;
  return (word ^ word >> 32) * 0xBF58476D1CE4E5B9;
}

void write_size(std::string& out, size_t size) {
  for (; size >= 0x80; size >>= 7) out += static_cast<char>(size | 0x80);
  out += static_cast<char>(size);
}

void write_insert(std::string& out, ByteView bytes) {
  while (!bytes.empty()) {
    const size_t count = std::min(bytes.size(), longest_insert);
    out += static_cast<char>(count);
    out += as_text(bytes.first(count));
    bytes = bytes.subspan(count);
  }
}

void write_copy(std::string& out, size_t offset, size_t count) {
  // The opcode has a bit for each byte of the offset (four) and the count (three) that is not zero.
  const size_t opcode_at = out.size();
  unsigned opcode = 0x80;
  out += '\0';
  u64 fields = offset | u64{count} << 32;
  for (unsigned bit = 1; fields != 0; fields >>= 8, bit <<= 1) {
    if ((fields & 0xFF) == 0) continue;
    opcode |= bit;
    out += static_cast<char>(fields);
  }
  out[opcode_at] = static_cast<char>(opcode);
}

ByteView read_copy(StreamReader& in, u8 opcode, ByteView base) {
  u64 fields = 0;
  for (int byte = 0; byte < 7; ++byte) {
    if ((opcode >> byte & 1) != 0) fields |= u64{in.read<u8>()} << 8 * byte;
  }
  const size_t offset = static_cast<u32>(fields);
  const size_t count = fields >> 32 == 0 ? 0x10000 : fields >> 32;
  if (offset + count > base.size()) fail(ErrorCode::damaged, "a delta reaches past its base");
  return base.subspan(offset, count);
}

size_t common_length(ByteView a, ByteView b) {
  return std::ranges::mismatch(a.first(std::min(a.size(), longest_copy)), b).in1 - a.begin();
}

}  // namespace

std::string make_delta(ByteView base, ByteView target) {
  // Any match that is long enough to copy holds a window that starts at a multiple of this.
  constexpr size_t stride = shortest_copy - window;
  const int shift = std::countl_zero(u64{base.size() / stride * 2} | 0xFF);
  std::vector<u32> first_with(size_t{1} << (64 - shift));
  for (size_t end = base.size() / stride * stride; end >= window; end -= stride) {
    first_with[window_hash(&base[end - window]) >> shift] = static_cast<u32>(end - window);
  }

  std::string out;
  write_size(out, base.size());
  write_size(out, target.size());
  size_t written = 0;
  size_t copied_to = 0;
  for (size_t at = 0; at + window <= target.size(); ++at) {
    // Most changes overwrite a few bytes, so the place after the last copy is as good a guess as the hash.
    size_t from = 0;
    size_t length = 0;
    for (const size_t guess : {std::min(copied_to + at - written, base.size()),
                               size_t{first_with[window_hash(&target[at]) >> shift]}}) {
      const size_t common = common_length(base.subspan(guess), target.subspan(at));
      if (common > length) std::tie(from, length) = std::pair(guess, common);
    }
    if (length < window) continue;
    size_t back = 0;
    while (back < at - written && back < from && length + back < longest_copy &&
           base[from - back - 1] == target[at - back - 1]) {
      ++back;
    }
    if (length + back < shortest_copy) continue;
    at -= back;
    from -= back;
    length += back;
    write_insert(out, target.subspan(written, at - written));
    write_copy(out, from, length);
    written = at + length;
    copied_to = from + length;
    at = written - 1;
  }
  write_insert(out, target.subspan(written));
  return out;
}

size_t read_delta_size(StreamReader& in) {
  size_t size = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    const size_t byte = in.read<u8>();
    size |= (byte & 0x7F) << shift;
    if (byte < 0x80) return size;
  }
  fail(ErrorCode::damaged, "a size is too long");
}

Buffer apply_delta(ByteView base, ByteView delta, size_t limit) {
  StreamReader in(delta);
  const size_t base_size = read_delta_size(in);
  const size_t size = read_delta_size(in);
  if (base_size != base.size() || size > limit) fail(ErrorCode::damaged, "a delta does not fit its base");
  Buffer target;
  target.reserve(size);
  while (in.left() > 0 && target.size() <= size) {
    const u8 opcode = in.read<u8>();
    target.append(opcode > longest_insert ? read_copy(in, opcode, base) : ByteView(in.take(opcode), opcode));
  }
  if (target.size() != size) fail(ErrorCode::damaged, "a delta does not build the size that it gives");
  return target;
}

Sketch sketch_of(ByteView bytes) {
  Sketch sketch;
  sketch.fill(no_feature);
  for (size_t at = 0; at + window <= bytes.size(); ++at) {
    const u64 hash = window_hash(&bytes[at]);
    sketch[hash >> 58] = std::min(sketch[hash >> 58], hash);
  }
  return sketch;
}

void SimilarityIndex::add(const Sketch& sketch, u32 item) {
  for (const u64 feature : sketch) {
    if (feature != no_feature) latest_with_[feature] = item;
  }
}

std::vector<u32> SimilarityIndex::most_like(const Sketch& sketch, size_t limit) const {
  std::map<u32, int, std::greater<>> votes;
  for (const u64 feature : sketch) {
    if (const auto found = latest_with_.find(feature); found != latest_with_.end()) ++votes[found->second];
  }
  std::vector<u32> items;
  items.reserve(votes.size());
  for (const auto& vote : votes) items.push_back(vote.first);
  std::ranges::stable_sort(items, std::greater(), [&](u32 item) { return votes[item]; });
  items.resize(std::min(items.size(), limit));
  return items;
}

}  // namespace cityvc
