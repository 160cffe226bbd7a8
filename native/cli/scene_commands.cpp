// Commands that turn packages into JSON and back.

#include "app/export.hpp"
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
      .flag("-f,--force", request.force, "Replace the output if it exists");
}

}  // namespace

void add_scene_commands(CommandLine& line) {
  add_export(line);
  add_import(line);
}

}  // namespace cityvc
