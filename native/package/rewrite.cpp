#include "package/rewrite.hpp"

#include <algorithm>

namespace cityvc {
namespace {

size_t total_size(std::span<const Entry> entries) {
  size_t size = 0;
  for (const Entry& entry : entries) size += entry.bytes.size();
  return size;
}

}  // namespace

PackageRewrite::PackageRewrite(const Package& package, const Entry& entry, std::span<const ByteView> pieces)
    : package_(package), entry_index_(&entry - package.entries.data()) {
  // Other entries keep their sizes, but the index grows where it lacked a checksum.
  constexpr size_t checksum_size = 32;
  const std::span entries(package.entries);
  const size_t before =
      package.index().size() + entries.size() * checksum_size + total_size(entries.first(entry_index_));
  size_t size = 0;
  for (const ByteView piece : pieces) size += piece.size();
  file_->reserve(before + size + total_size(entries.subspan(entry_index_ + 1)));
  file_->extend(before);
  for (const ByteView piece : pieces) file_->append(piece);
  entry_bytes_ = {file_, file_->view().subspan(before)};
}

SharedBytes PackageRewrite::finish() {
  package_.replace(package_.entries[entry_index_], entry_bytes_);
  const std::span entries(package_.entries);
  Buffer head = package_.index();
  for (const Entry& entry : entries.first(entry_index_)) head.append(entry.bytes.view());
  const size_t start = file_->size() - entry_bytes_.size() - head.size();
  std::ranges::copy(head.view(), file_->data() + start);
  for (const Entry& entry : entries.subspan(entry_index_ + 1)) file_->append(entry.bytes.view());
  return {file_, file_->view().subspan(start)};
}

}  // namespace cityvc
