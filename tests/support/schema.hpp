#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cityvc::test {

/// What is wrong with a document by schemas/NAME.schema.json (draft 7); nothing if it is valid. A schema may
/// refer to another in that folder, as in "common.schema.json#/definitions/position".
std::vector<std::string> schema_errors(std::string_view schema_name, std::string_view json_text);

}  // namespace cityvc::test
