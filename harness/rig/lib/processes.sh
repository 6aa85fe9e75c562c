# shellcheck shell=bash disable=SC2154 # run sets the shared variables
# Starts processes so that none can outlive the rig, and ends them by pid.

# contain LOG ARGUMENT...: starts `unshare ARGUMENT...` in the background, with its pid in $!.
# The pid namespace takes all descendants and mounts with it, even when the rig gets SIGKILL.
# The new session keeps Ctrl-C from the engine, which COMMAND needs for its own clean-up.
contain() {
  local log=$1
  shift
  setsid setpriv --pdeathsig KILL unshare --pid --mount-proc --kill-child "$@" </dev/null >"$log" 2>&1 &
}

# fail_with_log LOG MESSAGE
fail_with_log() {
  tail -n 40 "$1" >&2
  die "$2"
}

stop_contained() {
  local pid
  for pid in $(jobs -p); do
    kill -KILL "$pid"
    wait "$pid"
  done 2>/dev/null
}

# What COMMAND left running would keep the network namespace alive. Only the rig's descendants
# are in it, and the open descriptor keeps the kernel from giving its number to another.
stop_stragglers() {
  local process
  [[ ${netns:-} && ! $netns -ef /proc/$$/ns/net ]] || return 0
  for process in /proc/[0-9]*; do
    [[ ! $process/ns/net -ef $netns ]] || kill -KILL "${process#/proc/}" 2>/dev/null
  done
}
