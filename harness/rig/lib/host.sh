# shellcheck shell=bash
# What the rig needs from the machine, and what it must leave as it found it.

check_host() {
  local tool
  ((EUID == 0)) || die "the rig needs root; with Docker and the internet, set KUBETRIAL_RIG=published"
  grep -qx VERSION_CODENAME=bookworm /etc/os-release ||
    die "the rig needs Debian 12; with Docker and the internet, set KUBETRIAL_RIG=published"
  for tool in apt-get flock micromamba nsenter perl setpriv setsid unshare; do
    command -v "$tool" >/dev/null || die "the rig needs $tool on PATH"
  done
}

# The settings that kubelet, kube-proxy, systemd or dockerd would change if they could.
host_settings() {
  grep -sH '' /proc/sys/vm/{overcommit_memory,panic_on_oom} \
    /proc/sys/kernel/{panic,panic_on_oops,core_pattern,pid_max,keys/*} /proc/sys/fs/{file-max,nr_open} \
    /proc/sys/net/ipv4/ip_forward \
    /proc/sys/net/netfilter/nf_conntrack_{max,buckets,tcp_be_liberal,tcp_timeout_{established,close_wait}} ||
    true # a kernel may lack some
}

verify_host_settings() {
  local changes
  changes=$(diff <(echo "$1") <(host_settings)) && return
  say "the machine's settings changed during the run (< before, > after):"$'\n'"$changes"
  return 1
}
