# shellcheck shell=bash disable=SC2154,SC2034 # run sets and reads the shared variables
# Each run has one name, for its folder in the cache, its socket's folder and its cgroups.
# A lock on the first shows that the run is alive, so runs can overlap and clear up after dead ones.

begin_run() {
  local runs_lock
  mkdir -p "$cache/runs"
  # Held so that no other run sees our folder before it is locked.
  exec {runs_lock}<"$cache/runs"
  flock --wait 120 "$runs_lock" || die "another run holds $cache/runs"
  run=$(mktemp -d "$cache/runs/kubetrial-rig-XXXXXXXX")
  exec {run_lock}<"$run"
  flock "$run_lock"
  exec {runs_lock}<&-
  # The cache's path may be too long for a socket.
  socket=/tmp/${run##*/}/docker.sock
  mkdir -m 700 "${socket%/*}"
}

remove_dead_runs() {
  local other
  {
    flock --wait 120 9 || die "another run holds $cache/runs"
    for other in "$cache"/runs/kubetrial-rig-*; do
      # shellcheck disable=SC2094 # the descriptor is only a lock
      if flock --nonblock 8; then remove_run "$other"; fi 2>/dev/null 8<"$other" || true
    done
  } 9<"$cache/runs"
}

remove_run() {
  local name=${1##*/}
  if within 30 remove_cgroups "$name" && within 10 rm -rf --one-file-system "/tmp/$name" "$1" 2>/dev/null; then
    return
  fi
  say "could not remove all of $1 and the cgroups named $name; the next run tries again"
  return 1
}

# Succeeds once no process of any container is left.
remove_cgroups() {
  local top left=0
  while read -r top; do
    # Under cgroup v1, a paused container does not die until it is thawed.
    find "$top" -name freezer.state -exec tee {} + <<<THAWED >/dev/null 2>&1
    find "$top" -depth -type d -delete 2>/dev/null || left=1
  done < <(find /sys/fs/cgroup -type d -name "$1" -prune 2>/dev/null)
  return "$left"
}
