#include "app/extract.hpp"

#include <utf8.h>

#include <set>

#include "app/outputs.hpp"
#include "app/saves.hpp"
#include "app/source.hpp"
#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "package/picture.hpp"
#include "report/scene_changes.hpp"
#include "scene/entry_codec.hpp"

namespace cityvc {
namespace {

/// One file's name, without its extension, that Windows accepts too.
std::string safe_name(std::string_view name) {
  constexpr size_t max_size = 120;
  std::string safe = printable(name);
  safe.resize(std::min(safe.size(), max_size));
  safe.erase(utf8::find_invalid(safe.begin(), safe.end()), safe.end());
  for (char& letter : safe) {
    if (std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos) letter = '_';
  }
  safe.erase(0, safe.find_first_not_of(". -"));
  safe.erase(safe.find_last_not_of(". ") + 1);
  const std::string stem = lower_case(safe.substr(0, safe.find('.')));
  const bool is_device = stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
                         (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")));
  return safe.empty() || is_device ? "_" + safe : safe;
}

class Files {
 public:
  ExtractReport report;
  std::vector<ByteView> contents;

  void add(const Entry& entry, std::string_view suffix, ByteView bytes) {
    const auto picture = recognise_picture(bytes);
    const std::string stem = safe_name(entry.name) + std::string(suffix);
    const std::string_view extension = picture ? picture->extension : "bin";
    std::string name = fmt::format("{}.{}", stem, extension);
    // Windows and macOS ignore case.
    while (!taken_.insert(lower_case(name)).second)
      name = fmt::format("{} ({}).{}", stem, ++repeats_[lower_case(stem)] + 1, extension);
    report.files.push_back({name, entry.name, bytes.size()});
    contents.push_back(bytes);
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, size_t> repeats_;
};

void add_entry(const Entry& entry, u16 format, Files& files) {
  std::vector<ByteView> pictures;
  if (entry.type == EntryType::texture || entry.type == EntryType::object) {
    for (const auto& [md5, bytes] : decode_entry(entry, format).blobs) {
      if (recognise_picture(bytes)) pictures.push_back(bytes);
    }
  }
  if (entry.type == EntryType::texture && pictures.size() == 1) {
    files.add(entry, "", pictures[0]);
    return;
  }
  files.add(entry, "", entry.bytes.view());
  for (const ByteView picture : pictures) files.add(entry, " thumbnails", picture);
}

}  // namespace

Outcome extract(const Session& session, const ExtractRequest& request) {
  const Source source = open_source(session, request.input);
  const Package package = Package::parse(source.bytes, source.label);
  package.verify(source.label);
  Files files;
  for (const Entry& entry : package.entries) add_entry(entry, package.format, files);

  const std::string input = file_name_of(request.input);
  const std::string folder =
      request.folder.empty() ? safe_name(input.substr(0, input.rfind('.'))) + " entries" : request.folder;
  for (const ExtractReport::File& file : files.report.files) {
    const std::string path = folder + "/" + file.name;
    if (!request.force && path_kind(path) != PathKind::absent)
      fail(ErrorCode::refused, "{}: exists, so nothing was written. Add --force, or choose another folder",
           printable(path));
  }
  make_folder(folder);
  for (size_t i = 0; i < files.contents.size(); ++i) {
    const std::string path = folder + "/" + files.report.files[i].name;
    write_file(path, files.contents[i], replace_if(request.force));
  }
  files.report.folder = folder;
  return outcome(session, files.report);
}

}  // namespace cityvc
