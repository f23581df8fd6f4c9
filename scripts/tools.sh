# shellcheck shell=bash
# Installs what the tests and the benchmark need.
#
# Each need_ function succeeds if the tools are there afterwards, and otherwise reports a skip.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target}
# The peers as packaged, for their answers. peers.sh has those that are timed.
# shellcheck disable=SC2034 # Used by the scripts that source this one.
PEER_PACKAGES=(g++ libntl-dev libssl-dev libflint-dev libpari-dev libgmp-dev libm4ri-dev libm4rie-dev libisal-dev)
PYTHON=$TARGET_DIR/tools/python/bin/python
NEWEST_CRYPTOGRAPHY=$TARGET_DIR/tools/newest-cryptography
# The release whose interface carryless.galois has.
GALOIS_VERSION=0.4.13
GALOIS_SOURCE=$TARGET_DIR/tools/galois-$GALOIS_VERSION
BOUNCY_CASTLE_VERSION=1.87
FIRMWARE_PACKAGES=(python3 binutils libunicorn-dev mspdebug gcc-arm-linux-gnueabi
  wabt binaryen gcc-m68k-linux-gnu libc6-dev-m68k-cross libc6-dev-armel-cross qemu-system-arm)

skip() {
  if [[ -n ${CI:-} ]]; then
    echo "error: $1" >&2
    exit 1
  fi
  echo "SKIPPED: $1" >&2
}

# The parts of ./check run side by side, but neither apt nor rustup can.
one_at_a_time() {
  mkdir -p "$TARGET_DIR"
  (
    ! command -v flock >/dev/null || flock 9
    "$@"
  ) 9>"$TARGET_DIR/install.lock"
}

need_x86_linux() {
  [[ $(uname -sm) == "Linux x86_64" ]] && return 0
  skip "an x86-64 Linux host is needed for $1"
  return 1
}

need_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  command -v apt-get >/dev/null && one_at_a_time install_packages "${missing[@]}" && return 0
  skip "cannot install the Debian packages ${missing[*]}"
  return 1
}

install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq install --no-install-recommends "$@" >/dev/null
}

need_rust_components() {
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 && return 0
  one_at_a_time rustup component add rustfmt clippy && return 0
  skip "cannot install rustfmt and clippy"
  return 1
}

# need_python_tools NAME PIP_ARGUMENT...: installs into an environment of that name in $TARGET_DIR/tools.
need_python_tools() {
  local home=$TARGET_DIR/tools/$1
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv || return 1
  { [[ -x $home/bin/python ]] || python3 -m venv "$home"; } &&
    "$home/bin/python" -m pip -q --disable-pip-version-check install --no-compile "${@:2}" && return 0
  skip "cannot install the Python packages ${*:2}"
  return 1
}

# need_conda_tools NAME PACKAGE...: installs from conda-forge into an environment of that name in $TARGET_DIR/tools.
need_conda_tools() {
  local home=$TARGET_DIR/tools/$1
  [[ -d $home/bin ]] && return 0
  command -v micromamba >/dev/null &&
    one_at_a_time micromamba create -q -y -p "$home" --override-channels -c conda-forge "${@:2}" >&2 && return 0
  skip "micromamba cannot install ${*:2}"
  return 1
}

# Builds the wheel, and installs it with the tools and the peers in an environment of its own.
need_python_package() {
  local wheels=$TARGET_DIR/wheels
  need_python_tools python -r "$ROOT/python/requirements.txt" || return 1
  rm -rf "$wheels"
  # A caller that tests the result has turned off `set -e`, and a failure here is no skip.
  (cd "$ROOT" && "$PYTHON" -m maturin build --release --interpreter "$PYTHON" --out "$wheels") || exit
  "$PYTHON" -m pip -q --disable-pip-version-check install --force-reinstall --no-deps "$wheels"/*.whl || exit
}

# The environment has the last pyca/cryptography with binary curves, so the newest goes in a folder of its own.
need_newest_cryptography() {
  rm -rf "$NEWEST_CRYPTOGRAPHY"
  need_python_tools python --target "$NEWEST_CRYPTOGRAPHY" cryptography
}

# Only the source package has galois's tests.
need_galois_source() {
  [[ -d $GALOIS_SOURCE ]] && return 0
  local download=$TARGET_DIR/tools/galois-download
  "$PYTHON" -m pip -q --disable-pip-version-check download --no-deps --no-binary galois --dest "$download" \
    "galois==$GALOIS_VERSION" && tar -xf "$download/galois-$GALOIS_VERSION.tar.gz" -C "$download" &&
    mv "$download/galois-$GALOIS_VERSION" "$GALOIS_SOURCE" && return 0
  skip "cannot fetch the source package of galois $GALOIS_VERSION"
  return 1
}

# Exports BOUNCY_CASTLE, the path of its jar.
need_bouncy_castle() {
  local jar=$TARGET_DIR/tools/bcprov-jdk18on-$BOUNCY_CASTLE_VERSION.jar
  command -v javac >/dev/null || need_packages default-jdk-headless || return 1
  [[ -f $jar ]] || command -v mvn >/dev/null || need_packages maven || return 1
  if ! one_at_a_time fetch_bouncy_castle "$jar"; then
    skip "cannot fetch Bouncy Castle $BOUNCY_CASTLE_VERSION"
    return 1
  fi
  BOUNCY_CASTLE=$(realpath "$jar")
  export BOUNCY_CASTLE
}

fetch_bouncy_castle() {
  [[ -f $1 ]] || mvn -q -B dependency:copy "-DoutputDirectory=$(realpath -m "${1%/*}")" \
    "-Dartifact=org.bouncycastle:bcprov-jdk18on:$BOUNCY_CASTLE_VERSION" >&2
}

need_cbindgen() {
  [[ -x $TARGET_DIR/tools/bin/cbindgen ]] ||
    cargo install -q --debug --locked --root "$TARGET_DIR/tools" cbindgen@0.29.4 && return 0
  skip "cannot install cbindgen"
  return 1
}

need_firmware_tools() {
  need_packages "${FIRMWARE_PACKAGES[@]}" && need_rust_target msp430-none-elf
}

# Debian 12's QEMU works out Arm's carry-less product a bit at a time. conda-forge's newer one uses the host's
# instruction, and takes half as long over the tests.
prefer_fast_arm_emulator() {
  local home=$TARGET_DIR/tools/qemu
  command -v micromamba >/dev/null || return 0
  if [[ ! -x $home/path/qemu-aarch64 ]]; then
    rm -rf "$home"
    micromamba create -q -y -p "$home" --override-channels -c conda-forge qemu-execve-aarch64=10.2.2 >&2
    mkdir "$home/path"
    ln -s ../bin/qemu-execve-aarch64 "$home/path/qemu-aarch64"
  fi
  PATH=$home/path:$PATH
}

has_rust_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# A toolchain with the source of its standard library: the user's own, or else a copy of it.
sysroot_with_source() {
  local sysroot
  for sysroot in "$(rustc --print sysroot)" "$TARGET_DIR/tools/rust-$(rust_version)/sysroot"; do
    [[ -f $sysroot/lib/rustlib/src/rust/library/Cargo.lock ]] && echo "$sysroot" && return 0
  done
  return 1
}

rust_version() {
  rustc --version | cut -d ' ' -f 2
}

# Where rustup cannot supply a target, its standard library is built from source. Where it cannot supply
# that either, conda-forge's goes into a copy of the toolchain, and the user's own is left alone.
need_rust_target() {
  has_rust_target "$1" || one_at_a_time install_rust_target "$1" && return 0
  skip "neither rustup nor micromamba can supply the Rust target $1"
  return 1
}

install_rust_target() {
  rustup target add "$1" >/dev/null 2>&1 || sysroot_with_source >/dev/null ||
    rustup component add rust-src >/dev/null 2>&1 || copy_toolchain_with_source >&2
}

copy_toolchain_with_source() {
  local tools sysroot
  tools=$TARGET_DIR/tools/rust-$(rust_version)
  sysroot=$(rustc --print sysroot)
  rm -rf "$tools" && mkdir -p "$tools/sysroot" &&
    micromamba create -q -y -p "$tools/source" --override-channels -c conda-forge "rust-src=$(rust_version)" &&
    cp -a "$sysroot/bin" "$sysroot/lib" "$tools/sysroot/" &&
    cp -a "$tools/source/lib/rustlib/src" "$tools/sysroot/lib/rustlib/"
}

# Where cargo_for puts what it builds for a target.
target_dir_for() {
  if has_rust_target "$1"; then echo "$TARGET_DIR/$1"; else echo "$TARGET_DIR/cross/$1"; fi
}

# cargo_for TARGET SUBCOMMAND ARGUMENT...
cargo_for() {
  local target=$1 subcommand=$2 library=std
  shift 2
  if has_rust_target "$target"; then
    cargo "$subcommand" --target "$target" "$@"
    return
  fi
  [[ $target != *-none* ]] || library=core,alloc
  [[ $target != wasm32-unknown-unknown ]] || library=std,panic_abort
  PATH=$(sysroot_with_source)/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$TARGET_DIR/cross \
    cargo "$subcommand" "-Zbuild-std=$library" --target "$target" "$@"
}
