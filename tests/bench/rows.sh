# shellcheck shell=bash
# The rows of scripts/bench. Each runs in a folder that holds base.crp, ours.crp and theirs.crp.

kind='' seed=''
declare -A versions=([map]=12 [large]=4) rounds=([map]=21 [large]=7) first_commits=([map]=7 [large]=2)

new_histories() {
  rm -rf "$1"
  mkdir "$1"
  cityvc init "$1/cityvc" >/dev/null
  git init -q -b main "$1/git"
  git -C "$1/git" config core.fsync all
  git -C "$1/git" config user.name Bench
  git -C "$1/git" config user.email bench@example.com
}

git_commit() { git -C "$1" add city.crp && git -C "$1" commit -q -m Version; }

# commit_to_both HISTORIES FILE
commit_to_both() {
  cp "$2" "$1/git/city.crp"
  sync "$1/git/city.crp"
  timed ours.times cityvc -C "$1/cityvc" commit "$1/git/city.crp" -m Version --author Bench
  timed theirs.times git_commit "$1/git"
}

# Commits a series of versions to history/cityvc and history/git, once, and keeps the times in history/.
need_history() {
  local file
  [[ ! -d history ]] || return 0
  bench_series base.crp series "${versions[$kind]}" "$seed"
  new_histories history
  for file in series/*.crp; do
    commit_to_both history "$file"
    if [[ $file == series/01.crp ]]; then
      cp -r history first-version
      rm ours.times theirs.times
    fi
  done
  mv ours.times theirs.times history/
}

# A copy of the history in packed/, where git has packed its side.
need_packed() {
  [[ ! -d packed ]] || return 0
  need_history
  cp -r history packed
  if [[ $kind == map ]]; then
    git -C packed/git gc -q --aggressive
  else
    git -C packed/git gc -q
  fi
}

stored() { bytes_in "$1/.git/objects"; }

first_commit_round() {
  new_histories empty
  commit_to_both empty base.crp
}

row_commit() {
  race "${first_commits[$kind]}" first_commit_round
  print_race "commit, first version" "git add, commit" 1/2
  need_history
  cp history/*.times .
  print_race "commit, later versions" "git add, commit" 1/2
}

git_show() { git -C packed/git show "$1:city.crp" >shown.crp; }

restore_round() {
  local back
  for ((back = 0; back < ${versions[$kind]}; back++)); do
    timed ours.times cityvc -C history/cityvc restore "HEAD~$back" -o restored.crp
    timed theirs.times git_show "HEAD~$back"
    cmp restored.crp shown.crp
    rm restored.crp shown.crp
  done
}

row_restore() {
  [[ $kind == large ]] || return 0
  need_packed
  race 2 restore_round
  print_race restore "git show, packed" 1
}

diff_round() {
  timed ours.times cityvc diff base.crp ours.crp
  if [[ $kind == map ]]; then
    timed theirs.times xdelta3 -e -c -s base.crp ours.crp
  else
    timed theirs.times md5sum base.crp ours.crp
  fi
}

row_diff() {
  race "${rounds[$kind]}" diff_round
  if [[ $kind == map ]]; then print_race diff "xdelta3 -e" 1/2; else print_race diff "md5sum of both" 1.25; fi
}

merge_round() {
  timed ours.times cityvc merge-file base.crp ours.crp theirs.crp -o merged.crp
  timed theirs.times md5sum base.crp ours.crp theirs.crp
  rm merged.crp
}

row_merge() {
  [[ $kind == large ]] || return 0
  race "${rounds[$kind]}" merge_round
  print_race merge-file "md5sum of the three" 3
}

export_round() {
  timed ours.times cityvc export base.crp -o ours.json --force
  bench_nlohmann_export time base.crp ours.json theirs.json >>theirs.times
}

row_export() {
  [[ $kind == large ]] || return 0
  race "${rounds[$kind]}" export_round
  print_race export nlohmann/json 1/5
  answered env time -q -f %M -o theirs.kib bench_nlohmann_export memory base.crp ours.json theirs.json
  peak_memory export "$(bytes_in base.crp)" export base.crp -o ours.json --force
  print_row "memory: export" $(($(<peak.kib) * 1024)) nlohmann/json $(($(<theirs.kib) * 1024)) MB 1/5
  rm ours.json theirs.json
}

# growth FOLDER TOOL: the bytes that each version after the first added.
growth() { echo $((($(stored "$1/$2") - $(stored "first-version/$2")) / (${versions[$kind]} - 1))); }

row_disk() {
  need_packed
  cityvc -C packed/cityvc gc >/dev/null
  if [[ $kind == map ]]; then
    print_row "disk, ${versions[map]} versions" "$(stored history/cityvc)" git "$(stored history/git)" MB 1/6
    print_row "disk, after gc" "$(stored packed/cityvc)" "git gc --aggressive" "$(stored packed/git)" MB 1
  else
    git -C first-version/git gc -q
    print_row "disk per version" "$(growth history cityvc)" "git, packed" "$(growth packed git)" MB 2/3
    cityvc -C first-version/cityvc gc >/dev/null
    print_row "disk per version, after gc" "$(growth packed cityvc)" "git, packed" "$(growth packed git)" MB 2/3
  fi
}

# peak_memory NAME INPUT_BYTES ARGUMENTS...
peak_memory() {
  answered env time -q -f %M -o peak.kib cityvc "${@:3}"
  print_row "memory: $1" $(($(<peak.kib) * 1024)) "4 x inputs + 64 MB" $((4 * $2 + 64000000)) MB 1
}

row_memory() {
  [[ $kind == large ]] || return 0
  local one two three
  one=$(bytes_in base.crp) two=$(bytes_in base.crp ours.crp) three=$(bytes_in base.crp ours.crp theirs.crp)
  new_histories empty
  peak_memory info "$one" info base.crp
  peak_memory check "$one" check base.crp
  peak_memory commit "$one" -C empty/cityvc commit base.crp -m Version
  peak_memory restore "$one" -C empty/cityvc restore HEAD -o restored.crp
  peak_memory diff "$two" diff base.crp ours.crp
  peak_memory merge-file "$three" merge-file base.crp ours.crp theirs.crp -o merged.crp
  rm restored.crp merged.crp
}
