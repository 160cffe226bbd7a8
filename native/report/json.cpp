#include "report/json.hpp"

#include <fmt/core.h>

namespace cityvc {

Json json_document(std::string_view name) { return {{"schema", fmt::format("cityvc.{}/1", name)}}; }

Json json_position(Vec2 position) {
  const auto rounded = [](double metres) {
    return std::isfinite(metres) ? std::round(metres * 10) / 10 : 0.0;
  };
  return {{"x", rounded(position.x)}, {"z", rounded(position.z)}};
}

std::string json_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cityvc
