# shellcheck shell=bash
# Sourced by every script: the Debian packages that each job needs, and how to configure and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CITYVC_JOBS:-$(nproc)}

# install_packages build|bench|test|lint|fuzz ...: installs those that are missing.
install_packages() {
  local job package packages=() missing=() sudo=()
  for job in "$@"; do
    case $job in
      build) packages+=(g++ cmake ninja-build pkg-config libgit2-dev nlohmann-json3-dev libcli11-dev libfmt-dev
        nettle-dev libutfcpp-dev libdeflate-dev libmbedtls-dev libhttp-parser-dev libpcre2-dev libssh2-1-dev
        libssl-dev zlib1g-dev) ;;
      bench) packages+=(git xdelta3 time) ;;
      test) packages+=(catch2 jq libvalijson-dev git) ;;
      lint) packages+=(clang-format clang-tidy shellcheck) ;;
      fuzz) packages+=(clang libclang-rt-dev) ;;
    esac
  done
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here; assuming that the equivalents of these are installed: ${packages[*]}" >&2
    return
  fi
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build FOLDER TARGET [CMAKE OPTIONS...]
build() {
  local folder=$root/$1 target=$2 generator=()
  shift 2
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
  cmake --build "$folder" --parallel "$jobs" --target "$target"
}
