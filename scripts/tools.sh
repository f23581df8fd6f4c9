# shellcheck shell=bash
# Installs what the tests and the benchmark need.
#
# Each need_ function succeeds if the tools are there afterwards, and otherwise records a skip.

TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
# shellcheck disable=SC2034 # Used by the scripts that source this one.
PEER_PACKAGES=(g++ libntl-dev libssl-dev libflint-dev libpari-dev libgmp-dev)
PYTHON=$TARGET_DIR/tools/python/bin/python
SKIPPED=()
SYSROOT_WITH_SOURCE=

skip() {
  if [[ -n ${CI:-} ]]; then
    echo "error: $1" >&2
    exit 1
  fi
  echo "SKIPPED: $1" >&2
  SKIPPED+=("$1")
}

need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  command -v apt-get >/dev/null &&
    "${as_root[@]}" apt-get -qq update >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null &&
    return 0
  skip "cannot install the Debian packages ${missing[*]}"
  return 1
}

need_rust_components() {
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 && return 0
  rustup component add rustfmt clippy && return 0
  skip "cannot install rustfmt and clippy"
  return 1
}

# Builds the wheel, and installs it with the tools and the peers in an environment of its own.
need_python_package() {
  local root wheels=$TARGET_DIR/wheels
  root=$(dirname "${BASH_SOURCE[0]}")/..
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv || return 1
  if ! { [[ -x $PYTHON ]] || python3 -m venv "${PYTHON%/bin/python}"; } ||
    ! "$PYTHON" -m pip -q --disable-pip-version-check install --no-compile -r "$root/python/requirements.txt"; then
    skip "cannot install the packages in python/requirements.txt"
    return 1
  fi
  rm -rf "$wheels"
  # A caller that tests the result has turned off `set -e`, and a failure here is no skip.
  (cd "$root" && "$PYTHON" -m maturin build --release --interpreter "$PYTHON" --out "$wheels") || exit
  "$PYTHON" -m pip -q --disable-pip-version-check install --force-reinstall --no-deps "$wheels"/*.whl || exit
}

# Where rustup cannot supply a target, its standard library is built from source. Cargo looks for
# that source inside the toolchain, so it goes into a copy and the user's own is left alone.
need_rust_targets() {
  rustup target add "$@" >/dev/null 2>&1 && return 0
  local version tools
  version=$(rustc --version | cut -d ' ' -f 2)
  tools=$TARGET_DIR/tools/rust-$version
  if [[ ! -d $tools/sysroot/lib/rustlib/src ]] && ! copy_toolchain_with_source "$version" "$tools"; then
    skip "neither rustup nor micromamba can supply the Rust targets $*"
    return 1
  fi
  SYSROOT_WITH_SOURCE=$tools/sysroot
}

copy_toolchain_with_source() {
  local version=$1 tools=$2 sysroot
  sysroot=$(rustc --print sysroot)
  rm -rf "$tools" && mkdir -p "$tools/sysroot" &&
    micromamba create -q -y -p "$tools/source" --override-channels -c conda-forge "rust-src=$version" &&
    cp -a "$sysroot/bin" "$sysroot/lib" "$tools/sysroot/" &&
    cp -a "$tools/source/lib/rustlib/src" "$tools/sysroot/lib/rustlib/"
}

# cargo_for TARGET SUBCOMMAND ARGUMENT...
cargo_for() {
  local target=$1 subcommand=$2 library=std
  shift 2
  if [[ -z $SYSROOT_WITH_SOURCE ]]; then
    cargo "$subcommand" --target "$target" "$@"
    return
  fi
  [[ $target != *-none* ]] || library=core
  PATH=$SYSROOT_WITH_SOURCE/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$TARGET_DIR/cross \
    cargo "$subcommand" "-Zbuild-std=$library" --target "$target" "$@"
}
