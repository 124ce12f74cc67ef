# shellcheck shell=bash
# What the scripts share: installing packages and building. Source it; it sets `root`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# packages_of GROUP...: the names that tools/packages.txt lists under those groups, one to a line.
packages_of() {
  awk -v wanted=" $* " '
    { sub(/#.*/, "") }
    /^\[/ { gsub(/[][ ]/, ""); inside = index(wanted, " " $0 " "); next }
    inside { for (i = 1; i <= NF; i++) print $i }' "$root/tools/packages.txt" | sort -u
}

# install_packages GROUP...: installs those that are missing, after naming them.
install_packages() {
  local missing=() as_root=() package
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. If the build fails, install what stands in for:" \
      "$(packages_of "$@" | xargs)" >&2
    return
  fi
  for package in $(packages_of "$@"); do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null
    then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  # One broken source fails the update, although the others may hold all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || echo "Not every package list could be updated; going on." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${missing[@]}" >&2
}

# Node.js often comes from elsewhere than the system's packages, which then conflict with it.
install_node() {
  if ! command -v node >/dev/null || ! command -v npm >/dev/null; then install_packages node; fi
}

# configure PRESET [CMAKE OPTION...]
configure() {
  cmake -S "$root" --preset "$@" --log-level=WARNING >/dev/null
}

# build_programs [CMAKE OPTION...] -- TARGET...: builds into build/. A new folder leaves the tests out, so
# that their packages are not needed; one that has them keeps them.
build_programs() {
  local options=()
  if [[ ! -f $root/build/CMakeCache.txt ]]; then options+=(-DRELIEF_BUILD_TESTS=OFF); fi
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  shift
  if ((${#options[@]} > 0)) || [[ ! -f $root/build/build.ninja ]]; then configure release "${options[@]}"; fi
  cmake --build "$root/build" --target "$@" >&2
}

# run_python_tool MODULE [ARGUMENT...]: runs a module of tools/ in place of the script.
run_python_tool() {
  if ! command -v python3 >/dev/null; then install_packages ports; fi
  PYTHONPATH=$root/tools exec python3 -B -P -m "$@"
}
