// A section that decodes is encoded to the same values. Byte 0 picks the section, byte 1 the format.

#include "fuzzer.hpp"
#include "sections/codec.hpp"

using namespace cityvc;

extern "C" int LLVMFuzzerTestOneInput(const u8* data, size_t size) {
  if (size < 2) return 0;
  const SectionType& type = section_types()[data[0] % section_types().size()];
  const SaveContext context{fuzz::formats[data[1] % fuzz::formats.size()]};
  const auto section = type.make();
  Codec reader = Codec::reader({data + 2, size - 2}, context);
  if (!fuzz::accepts([&] { reader.run(*section); })) return 0;

  const Provenance none;
  Codec writer = Codec::writer(context, none);
  writer.run(*section);
  // Some layouts look ahead to the closing tag.
  writer.out().bytes.append(reader.in().rest());
  const auto again = type.make();
  Codec::reader(writer.out().bytes.view(), context).run(*again);
  const std::vector<Table*> tables = section->tables();
  for (size_t i = 0; i < tables.size(); ++i) {
    if (const std::string_view field = tables[i]->first_difference(*again->tables()[i]); !field.empty())
      fail(ErrorCode::internal, "{}: {}.{} changed", type.tag, tables[i]->name(), field);
  }
  return 0;
}
