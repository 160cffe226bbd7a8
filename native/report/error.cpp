#include "report/error.hpp"

#include "report/json.hpp"

namespace cityvc {

std::string error_json(const Error& error) {
  constexpr std::array names{"io", "damaged", "unsupported", "invalid", "not_found", "refused", "internal"};
  Json document = json_document("error");
  document["error"] = {{"code", names.at(static_cast<size_t>(error.code()))}, {"message", error.what()}};
  return json_text(document);
}

}  // namespace cityvc
