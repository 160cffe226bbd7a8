#include "sections/section.hpp"

namespace cityvc {

void attach(Section* section, Table* table) {
  section->table_offsets_.push_back(reinterpret_cast<char*>(table) - reinterpret_cast<char*>(section));
}

std::vector<Table*> Section::tables() {
  std::vector<Table*> all{this};
  for (const std::ptrdiff_t offset : table_offsets_) {
    all.push_back(reinterpret_cast<Table*>(reinterpret_cast<char*>(this) + offset));
  }
  return all;
}

std::vector<const Table*> Section::tables() const {
  const std::vector<Table*> all = const_cast<Section*>(this)->tables();
  return {all.begin(), all.end()};
}

}  // namespace cityvc
