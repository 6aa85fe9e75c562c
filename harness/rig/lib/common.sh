# shellcheck shell=bash
# Messages and bounded waits, for every script of the rig.

say() { printf 'rig: %s\n' "$*" >&2; }

# 125 tells a failure of the rig from a failure of COMMAND, as with env and timeout.
die() {
  say "$@"
  exit 125
}

# within SECONDS COMMAND...: repeats COMMAND until it succeeds, or fails when the time is up.
within() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

gone() { ! kill -0 "$1" 2>/dev/null; }
