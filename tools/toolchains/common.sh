# Sourced by each toolchain's script. Both installers do nothing when their work is already done.
LOCKSTEP_PREFIX=${LOCKSTEP_PREFIX:-$HOME/.cache/lockstep}

# debian_packages NAME...
debian_packages() {
  if ! dpkg --status "$@" > /dev/null 2>&1; then
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "$@" > /dev/null
  fi
}

# conda_packages FOLDER SPECIFICATION...
conda_packages() {
  local folder=$LOCKSTEP_PREFIX/$1
  shift
  if [[ ! -f $folder/installed || $(< "$folder/installed") != "$*" ]]; then
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@"
    echo "$*" > "$folder/installed"
  fi
}
