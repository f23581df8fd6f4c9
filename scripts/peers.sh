# shellcheck shell=bash
# Installs the peers that the benchmark times, each at its best. Source tools.sh first.
#
# The packaged NTL and gf2x never use the carry-less instruction, so both are built for this CPU from
# Debian's source packages. FLINT 3, M4RI, M4RIE and ISA-L come from conda-forge, with the GMP that they share.
# OpenSSL picks its instructions at run time and PARI has none to pick, so those two are Debian's.

CONDA_PEERS=(libflint=3.5.0 m4rie=20250128 isa-l=2.32.1)

# Sets TUNED_PEERS to a folder with `include` and `lib`. It is kept, and another CPU gets another folder.
need_tuned_peers() {
  need_x86_linux "the tuned peers" &&
    need_packages g++ make dpkg-dev libssl-dev libpari-dev || return 1
  local identity
  identity=$({ g++ -march=native -Q --help=target && echo "${CONDA_PEERS[*]}"; } | cksum)
  TUNED_PEERS=$(realpath -m "$TARGET_DIR/tools/peers-${identity%% *}")
  # NTL is the last to be installed.
  [[ ! -f $TUNED_PEERS/lib/libntl.a ]] || return 0
  echo "Building the peers, once, in $TUNED_PEERS" >&2
  rm -rf "$TUNED_PEERS" && mkdir -p "$TARGET_DIR/tools"
  install_tuned_peers "$TUNED_PEERS" >"$TUNED_PEERS.log" 2>&1 && return 0
  tail "$TUNED_PEERS.log" >&2
  skip "cannot build the peers; see $TUNED_PEERS.log"
  return 1
}

# install_tuned_peers FOLDER
install_tuned_peers() (
  micromamba create -q -y -p "$1" --override-channels -c conda-forge "${CONDA_PEERS[@]}" &&
    mkdir "$1/source" && cd "$1/source" && unpack_debian_sources gf2x ntl &&
    (cd gf2x-*/ &&
      ./configure --prefix="$1" --disable-shared --with-pic CFLAGS='-O2 -march=native' && make install) &&
    (cd ntl-*/src &&
      ./configure PREFIX="$1" GMP_PREFIX="$1" GF2X_PREFIX="$1" NTL_GF2X_LIB=on NATIVE=on TUNE=x86 \
        CXXFLAGS='-O2 -fPIC' LDFLAGS="-Wl,-rpath,$1/lib" && make && make install) &&
    rm -rf "$1/source"
)

# Unpacks source packages into this folder, from the system's own mirror. Apt's state is left alone.
unpack_debian_sources() {
  local apt=(apt-get -q -oDir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$PWD"
    "-oDir::State::Lists=$PWD/apt" "-oDir::Cache=$PWD/apt")
  # shellcheck disable=SC2016 # Apt expands these.
  local entry='deb-src $(REPO_URI) $(RELEASE) main'
  mkdir -p apt/partial &&
    apt-get indextargets --format "$entry" 'Label: Debian' 'Component: main' | sort -u >debian.list &&
    "${apt[@]}" update && "${apt[@]}" source "$@"
}
