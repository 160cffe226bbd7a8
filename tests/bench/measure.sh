# shellcheck shell=bash
# How scripts/bench measures, and prints a row.

export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
city='' missed=0

# answered COMMAND...: runs it quietly. Exit code 1 is cityvc's "there are differences", and no error.
answered() {
  local status=0
  "$@" >/dev/null || status=$?
  [[ $status == 0 || ($status == 1 && " $* " == *" cityvc diff "*) ]] && return
  echo "scripts/bench: \`$*\` exited with $status" >&2
  exit 2
}

# timed LIST COMMAND...: adds the microseconds that it took to the file LIST.
timed() {
  local list=$1 start=${EPOCHREALTIME/./}
  shift
  answered "$@"
  echo $((${EPOCHREALTIME/./} - start)) >>"$list"
}

median() { sort -n "$1" | awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

# Lengths, not blocks: rounding up would count against git's many small files.
bytes_in() { find "$@" -type f -printf '%s\n' | awk '{ sum += $1 } END { printf "%d\n", sum }'; }

print_heading() {
  printf '| %-26s | %-9s | %10s | %-19s | %10s | %5s | %6s | %-3s |\n' \
    Work City cityvc Beside Other Ratio Target Met
  echo '|---|---|--:|---|--:|--:|--:|---|'
}

# print_row WORK OURS BESIDE THEIRS ms|MB LIMIT: the target is ours / theirs <= LIMIT, which may be a fraction.
print_row() {
  awk -v work="$1" -v city="$city" -v ours="$2" -v beside="$3" -v theirs="$4" -v unit="$5" -v limit="$6" 'BEGIN {
    most = split(limit, part, "/") == 2 ? part[1] / part[2] : limit
    scale = unit == "ms" ? 1e3 : 1e6
    digits = unit == "ms" ? 1 : 2
    met = ours / theirs <= most
    printf "| %-26s | %-9s | %7." digits "f %s | %-19s | %7." digits "f %s | %5.2f | %6s | %-3s |\n",
      work, city, ours / scale, unit, beside, theirs / scale, unit, ours / theirs, limit, met ? "yes" : "NO"
    exit !met
  }' || missed=$((missed + 1))
}

# race ROUNDS FUNCTION: FUNCTION times each side once, into ours.times and theirs.times. One more round warms up.
race() {
  local round
  "$2"
  rm ours.times theirs.times
  for ((round = 0; round < $1; round++)); do "$2"; done
}

# print_race WORK BESIDE LIMIT
print_race() { print_row "$1" "$(median ours.times)" "$2" "$(median theirs.times)" ms "$3"; }
