#include "app/scene_changes.hpp"

#include "app/outputs.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "merge/merge.hpp"
#include "report/scene_changes.hpp"
#include "scene/asset.hpp"
#include "scene/live.hpp"

namespace cityvc {
namespace {

struct OpenScene {
  std::optional<Asset> asset;
  SceneTree scene;
};

OpenScene open_scene(const Source& source) {
  const ByteView bytes = source.bytes.view();
  OpenScene opened;
  if (holds_city(source)) {
    fail(ErrorCode::invalid,
         "{}: holds a city, and not all the other files do. To compare it with a city's document, export it "
         "first",
         source.label);
  }
  if (looks_like_scene(bytes)) {
    opened.scene =
        is_dump(bytes) ? scene_of_dump(bytes, source.label, false) : SceneTree::read(bytes, source.label);
  } else {
    opened.scene = opened.asset.emplace(source.bytes, source.label).scene;
  }
  if (opened.scene.source() == "asset") opened.scene = with_links(std::move(opened.scene));
  return opened;
}

std::string kind_of(const SceneTree& scene) {
  const SceneValue* all = scene.header.find("all");
  return printable(scene.source()) + (all != nullptr && all->truth ? " with --all" : "");
}

std::vector<OpenScene> open_scenes(const std::vector<Source>& sources) {
  std::vector<OpenScene> scenes;
  for (const Source& source : sources) {
    const std::string kind = kind_of(scenes.emplace_back(open_scene(source)).scene);
    if (kind != kind_of(scenes[0].scene)) {
      fail(ErrorCode::invalid, "{}: is of another kind ({}) than {} ({}). Export both in the same way",
           source.label, kind, sources[0].label, kind_of(scenes[0].scene));
    }
  }
  return scenes;
}

SharedBytes merged_package(const SceneTree& merged, const std::vector<OpenScene>& scenes,
                           const std::string& output) {
  std::vector<const Asset*> assets;
  for (const Side side : {Side::ours, Side::theirs, Side::base}) {
    const OpenScene& opened = scenes[static_cast<size_t>(side)];
    if (!opened.asset) continue;
    if (diff_scenes(opened.scene, merged).empty()) return opened.asset->file;
    assets.push_back(&*opened.asset);
  }
  try {
    return build_package(merged, assets);
  } catch (const Error& error) {
    fail(ErrorCode::refused,
         "{}: the merged package cannot be built: {}. Save both sides with one version of the game, and "
         "merge those files",
         printable(output), error.what());
  }
}

}  // namespace

bool are_cities(const std::vector<Source>& sources) { return std::ranges::all_of(sources, holds_city); }

Outcome diff_documents(const Session& session, const DiffRequest& request,
                       const std::vector<Source>& sources) {
  if (!request.kinds.empty() || !request.district.empty() || !request.area.empty())
    fail(ErrorCode::invalid, "--kind, --district and --area apply only to saves and maps");
  const std::vector<OpenScene> scenes = open_scenes(sources);
  const SceneDiffReport report{sources[0].label, sources[1].label,
                               diff_scenes(scenes[0].scene, scenes[1].scene)};
  return outcome(session, report, !report.edits.empty());
}

Outcome merge_documents(const Session& session, const MergeFileRequest& request, const MergeOptions& options,
                        const std::vector<Source>& sources) {
  const std::vector<OpenScene> scenes = open_scenes(sources);
  for (size_t i = 1; i < scenes.size(); ++i) {
    if (!same_content(scenes[0].scene.header.find("city"), scenes[i].scene.header.find("city")))
      fail(ErrorCode::refused, "{}: is of another city than {}. Only versions of one city merge",
           sources[i].label, sources[0].label);
  }
  const SceneMerge merge =
      merge_scenes({&scenes[0].scene, &scenes[1].scene, &scenes[2].scene}, [&](size_t number) {
        const auto chosen = options.choices.find(number);
        const std::optional<Side> side = chosen == options.choices.end() ? options.prefer : chosen->second;
        return side ? std::optional(static_cast<size_t>(*side)) : std::nullopt;
      });
  for (const auto& [number, side] : options.choices) {
    if (number == 0 || number > merge.conflicts.size())
      fail(ErrorCode::invalid, "--resolve: there is no conflict {}", number);
  }
  if (merge.unresolved() > 0) return outcome(session, SceneMergeReport{&merge}, true);

  stream_file(request.output,
              scenes[1].asset ? replace_if(request.force) : text_output(request.output, request.force),
              [&](const ByteSink& sink) {
                if (scenes[1].asset) {
                  sink(merged_package(merge.scene, scenes, request.output).view());
                } else if (merge.scene.source() == "asset") {
                  with_checksums(merge.scene).write(sink);
                } else {
                  merge.scene.write(sink);
                }
              });
  return outcome(session, SceneMergeReport{&merge, request.output});
}

}  // namespace cityvc
