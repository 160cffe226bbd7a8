#include "city/own_data.hpp"

#include "base/error.hpp"

namespace cityvc {
namespace {

constexpr u32 layout_version = 1;

}  // namespace

OwnData OwnData::of(const City& city) {
  const ModData* data = city.find_mod_data(own_mod_key);
  if (data == nullptr || !data->bytes) return {};
  try {
    StreamReader in(data->bytes->view());
    if (in.read<u32>() != layout_version) return {};
    OwnData own{in.read_text().value_or("")};
    for (auto count = in.read<u32>(); count > 0; --count) own.touched.push_back({in.read<u32>()});
    return own;
  } catch (const Error&) {
    return {};
  }
}

void OwnData::store_in(City& city) const {
  StreamWriter out;
  out.write(layout_version);
  out.write_text(version);
  out.write(static_cast<u32>(touched.size()));
  for (const InstanceId object : touched) out.write(object.value);
  city.set_mod_data({std::string(own_mod_key), SharedBytes(std::move(out.bytes))});
}

}  // namespace cityvc
