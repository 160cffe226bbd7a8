#include "app/saves.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "city/own_data.hpp"
#include "history/autosaves.hpp"
#include "report/branches.hpp"

namespace cityvc {
namespace {

using Paths = std::vector<std::string>;

constexpr std::string_view saves_in_user_data = "/Colossal Order/Cities_Skylines/Saves";
constexpr std::string_view steam_app = "255710";

void add_folder(Paths& folders, const std::string& path) {
  if (path_kind(path) != PathKind::folder) return;
  if (const std::string real = real_path(path); std::ranges::count(folders, real) == 0)
    folders.push_back(real);
}

/// `below` in the folder that the variable names, if both exist.
void add_folder(Paths& folders, const char* variable, std::string_view below) {
  if (const std::string root = environment_variable(variable); !root.empty())
    add_folder(folders, root + std::string(below));
}

Paths steam_folders() {
  Paths folders;
  add_folder(folders, "ProgramFiles(x86)", "/Steam");
  add_folder(folders, "XDG_DATA_HOME", "/Steam");
  for (const char* below : {"/Library/Application Support/Steam", "/.steam/steam", "/.local/share/Steam",
                            "/.var/app/com.valvesoftware.Steam/.local/share/Steam"})
    add_folder(folders, "HOME", below);
  return folders;
}

/// Steam's own folder, and those on other disks that it lists in lines like `"path" "/mnt/games"`.
Paths steam_libraries(const std::string& steam) {
  Paths libraries{steam};
  const std::string list = steam + "/steamapps/libraryfolders.vdf";
  if (path_kind(list) != PathKind::file) return libraries;
  const std::string text(as_text(read_file(list).view()));
  constexpr std::string_view key = "\"path\"";
  for (size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
    const size_t start = text.find('"', at + key.size()) + 1;
    add_folder(libraries, text.substr(start, text.find('"', start) - start));
  }
  return libraries;
}

/// Those that exist. Steam Cloud's are not among them: only Steam may add files there.
Paths local_save_folders(const Session& session) {
  if (!session.saves.empty()) {
    if (path_kind(session.saves) != PathKind::folder)
      fail(ErrorCode::not_found, "--saves {}: no such folder", session.saves);
    return {session.saves};
  }
  Paths folders;
  add_folder(folders, "LOCALAPPDATA", saves_in_user_data);
  add_folder(folders, "XDG_DATA_HOME", saves_in_user_data);
  for (const char* data :
       {"/Library/Application Support", "/.local/share", "/.var/app/com.valvesoftware.Steam/.local/share"})
    add_folder(folders, "HOME", fmt::format("{}{}", data, saves_in_user_data));
  for (const std::string& steam : steam_folders()) {
    for (const std::string& library : steam_libraries(steam)) {
      add_folder(folders,
                 fmt::format("{}/steamapps/compatdata/{}/pfx/drive_c/users/steamuser/AppData/Local{}",
                             library, steam_app, saves_in_user_data));
    }
  }
  return folders;
}

Paths save_folders(const Session& session) {
  Paths folders = local_save_folders(session);
  for (const std::string& steam : session.saves.empty() ? steam_folders() : Paths()) {
    if (path_kind(steam + "/userdata") != PathKind::folder) continue;
    for (const FolderItem& account : list_folder(steam + "/userdata"))
      add_folder(folders, fmt::format("{}/userdata/{}/{}/remote", steam, account.name, steam_app));
  }
  return folders;
}

Paths saves_named(const Paths& folders, const std::string& name) {
  const std::string wanted = lower_case(name);
  Paths found;
  for (const std::string& folder : folders) {
    for (const FolderItem& item : list_folder(folder)) {
      const std::string file = lower_case(item.name);
      if (file.ends_with(".crp") && (file == wanted || file == wanted + ".crp"))
        found.push_back(folder + "/" + item.name);
    }
  }
  std::ranges::sort(found);
  return found;
}

/// Safe as a file's name on every system. A full stop would end the package's name in the game's references.
std::string plain_name(std::string_view wish) {
  constexpr size_t longest = 120;
  std::string name;
  for (const char letter : printable(wish)) {
    if (name.size() >= longest && (static_cast<u8>(letter) & 0xC0) != 0x80) break;
    name += std::string_view("/\\:*?\"<>|.").find(letter) == std::string::npos ? letter : '_';
  }
  return name;
}

/// The load list shows the name of the main entry, which is the metadata.
void rename_package(Package& package, const std::string& name) {
  package.name = name;
  const Entry* described = package.city_metadata();
  if (described == nullptr) return;
  package.main_entry = name;
  package.entries.at(described - package.entries.data()).name = name;
  Metadata metadata = readable_metadata(package);
  if (metadata.type.empty()) return;
  metadata.name = name;
  package.replace(*described, metadata.to_bytes());
}

Package stamped(const Repository& repository, const Version& version) {
  const std::string label = version.commit.id.abbreviated();
  const SharedBytes file = read_version(repository, version.commit);
  Package package = Package::parse(file, label);
  // New checksums must not hide old damage.
  package.verify(label);
  if (package.city_data() == nullptr)
    fail(ErrorCode::invalid, "{}: is not a save. Write it out with `cityvc restore`", label);
  // An autosave may be thinned out, so it keeps the stamp of the game that it came from.
  const bool is_autosave =
      std::ranges::count(repository.refs(autosave_prefix), version.commit.id, &Ref::commit) > 0;
  if (!version.manifest.city || is_autosave) return package;
  City city(file, label);
  OwnData own = OwnData::of(city);
  own.version = version.commit.id.hex();
  own.store_in(city);
  return city.saved().package();
}

}  // namespace

std::optional<std::string> find_save(const Session& session, const std::string& name) {
  const Paths found = saves_named(save_folders(session), name);
  if (found.size() > 1)
    fail(ErrorCode::invalid, "{}: more than one save has that name: {}. Give the path of the one you mean",
         name, fmt::join(found, " and "));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string locate_save(const Session& session, const std::string& file_or_name) {
  if (path_kind(file_or_name) == PathKind::file) return file_or_name;
  return find_save(session, file_or_name).value_or(file_or_name);
}

std::string file_name_of(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

bool is_autosave_name(const std::string& path) { return lower_case(file_name_of(path)) == "autosave.crp"; }

Outcome checkout_version(const Session& session, const CheckoutRequest& request) {
  const Repository repository(session.folder);
  const Version version = version_of(repository, repository.resolve(request.revision));
  const Paths folders = local_save_folders(session);
  if (folders.empty())
    fail(ErrorCode::not_found,
         "the game's Saves folder was not found. Save once in the game, or name it with --saves DIR");
  if (folders.size() > 1)
    fail(ErrorCode::invalid, "the game has more than one Saves folder: {}. Pick one with --saves DIR",
         fmt::join(folders, " and "));

  const std::string stem =
      request.name.empty()
          ? fmt::format("{} {}", plain_name(version.manifest.name), version.commit.id.abbreviated())
          : plain_name(request.name.substr(
                0, lower_case(request.name).ends_with(".crp") ? request.name.size() - 4 : std::string::npos));
  const Paths everywhere = save_folders(session);
  std::string name = stem;
  for (int number = 2;
       name.empty() || is_autosave_name(name + ".crp") || !saves_named(everywhere, name).empty(); ++number)
    name = fmt::format("{} ({})", stem, number);
  Package package = stamped(repository, version);
  rename_package(package, name);
  const std::string file = fmt::format("{}/{}.crp", folders.front(), name);
  write_file(file, package.to_bytes().view(), Existing::refuse);
  return outcome(session, CheckoutReport{file, name, version});
}

}  // namespace cityvc
