# shellcheck shell=bash disable=SC2154,SC2034 # run sets and reads the shared variables
# Runs COMMAND in the engine's network namespace, passes signals on, and sets `status`.

grace_seconds=30

run_command() {
  local signal
  KUBETRIAL_KIND_IMAGE=$(<"$image_dir/reference")
  export KUBETRIAL_KIND_IMAGE

  # In the background so that traps run, with the stdin and signals that bash takes from such jobs.
  env --default-signal=INT,QUIT setpriv --pdeathsig TERM \
    nsenter --net="$netns" -- "$@" <&0 {run_lock}<&- {netns_fd}<&- &
  command_pid=$!
  for signal in HUP INT TERM; do
    # shellcheck disable=SC2064 # the signal's name is meant to expand now
    trap "interrupt_command $signal" "$signal"
  done
  status=0
  wait "$command_pid" || status=$?
}

# Gives COMMAND time for its own clean-up, with the engine still there.
interrupt_command() {
  # A terminal has sent Ctrl-C to COMMAND already, and a second one often means "skip clean-up".
  if [[ $1 != INT ]] || ! in_foreground; then
    kill -"$1" "$command_pid" 2>/dev/null || true
  fi
  status=$((128 + $(kill -l "$1")))
  if within "$grace_seconds" gone "$command_pid"; then
    wait "$command_pid" && status=0 || status=$?
  else
    say "the command is still running $grace_seconds s after SIG$1; killing it"
  fi
  exit
}

in_foreground() {
  local stat group terminal_group
  stat=$(</proc/$$/stat)
  read -r _ _ group _ _ terminal_group _ <<<"${stat##*) }"
  ((group == terminal_group))
}
