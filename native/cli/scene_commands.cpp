// Commands that turn packages into JSON and back.

#include "app/export.hpp"
#include "app/extract.hpp"
#include "app/import.hpp"
#include "cli/command.hpp"

namespace cityvc {
namespace {

void add_export(CommandLine& line) {
  auto [command, request] = line.add("export", "Write a city or an asset as JSON", export_file);
  command.required("FILE", request.input, "The file or version")
      .required("-o,--output", request.output, "The JSON file to write")
      .choice("--format", request.format, {"scene", "geojson"}, "A scene document, or GeoJSON for GIS tools")
      .flag("--all", request.all, "Add simulation and derived state to what players edit")
      .flag("-f,--force", request.force, "Replace the output if it exists");
}

void add_import(CommandLine& line) {
  auto [command, request] = line.add("import", "Apply an edited scene document to its package", import_file);
  command.required("JSON", request.document, "The scene document")
      .required("--onto", request.onto, "The file or version that it was exported from")
      .required("-o,--output", request.output, "The package to write")
      .flag("--any-save", request.any_save,
            "Allow another save of the city; what the document lacks is bulldozed")
      .flag("-f,--force", request.force, "Replace the output if it exists");
}

void add_extract(CommandLine& line) {
  auto [command, request] =
      line.add("extract", "Write a package's entries out, pictures as PNG or DDS", extract);
  command.required("FILE", request.input, "A save, map or asset, or a version")
      .option("-o,--output", request.folder, "The folder to write to (default: one named after FILE)")
      .flag("-f,--force", request.force, "Replace files that exist");
}

}  // namespace

void add_scene_commands(CommandLine& line) {
  add_export(line);
  add_import(line);
  add_extract(line);
}

}  // namespace cityvc
