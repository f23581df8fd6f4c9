# shellcheck shell=bash
# Reads the arguments that name a core: its LANES for the small one, or its FIELD and then PASSES for the wide one.
# shellcheck disable=SC2034 # The scripts that source this one use what it sets.
lanes=1 field=0 passes=${2:-1}
case "${1:-1} $passes $#" in
  [123]\ 1\ [01]) lanes=${1:-1} name=lanes-$lanes ;;
  163\ [139]\ [12] | 233\ [139]\ [12] | 283\ [139]\ [12] | 409\ [139]\ [12] | 571\ [139]\ [12]) field=$1 name=field-$1-passes-$passes ;;
  *)
    echo "usage: $0 [LANES | FIELD [PASSES]]" >&2
    echo "LANES is 1, 2 or 3. FIELD is 163, 233, 283, 409 or 571, and PASSES is 1, 3 or 9." >&2
    exit 2
    ;;
esac
out=$TARGET_DIR/rtl/$name
mkdir -p "$out"
