#include "support/schema.hpp"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "base/system.hpp"

namespace cityvc::test {
namespace {

using Adapter = valijson::adapters::NlohmannJsonAdapter;

nlohmann::json read_schema(const std::string& file) {
  return nlohmann::json::parse(as_text(map_file(SCHEMAS_FOLDER "/" + file).view()));
}

/// The validator follows only local references, so another file's definitions become the schema's own.
void import_definitions(nlohmann::json& value, nlohmann::json& imported) {
  if (!value.is_structured()) return;
  for (nlohmann::json& child : value) import_definitions(child, imported);
  if (!value.contains("$ref") || !value["$ref"].is_string()) return;
  const std::string target = value["$ref"];
  const size_t hash = target.find('#');
  if (hash == 0) return;
  value["$ref"] = target.substr(hash);
  imported.update(read_schema(target.substr(0, hash)).at("definitions"));
}

}  // namespace

std::vector<std::string> schema_errors(std::string_view schema_name, std::string_view json_text) {
  const nlohmann::json document = nlohmann::json::parse(json_text, nullptr, false);
  if (document.is_discarded()) return {"not JSON: " + std::string(json_text.substr(0, 200))};
  nlohmann::json source = read_schema(std::string(schema_name) + ".schema.json");
  nlohmann::json imported = nlohmann::json::object();
  import_definitions(source, imported);
  for (const auto& [name, definition] : imported.items()) source["definitions"][name] = definition;

  valijson::Schema schema;
  valijson::SchemaParser(valijson::SchemaParser::kDraft7).populateSchema(Adapter(source), schema);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema, Adapter(document), &results)) return {};
  std::vector<std::string> errors;
  for (valijson::ValidationResults::Error error; errors.size() < 20 && results.popError(error);) {
    std::string& text = errors.emplace_back();
    for (const std::string& step : error.context) text += step;
    text += ": " + error.description;
  }
  if (errors.empty()) errors.emplace_back("invalid");
  return errors;
}

}  // namespace cityvc::test
