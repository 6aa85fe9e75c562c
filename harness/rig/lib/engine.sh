# shellcheck shell=bash disable=SC2154,SC2034 # run sets and reads the shared variables
# Starts this run's Docker engine, and points the environment at it.

start_engine() {
  mkdir -p "$run/docker"
  if [[ -d $image_dir ]]; then
    # Layers never change, so hard links give each run its own copy in a moment.
    cp -al "$image_dir/overlay2" "$run/docker/"
    cp -a "$image_dir/image" "$run/docker/"
  fi

  unset DOCKER_{CONTEXT,TLS,TLS_VERIFY,CERT_PATH,API_VERSION} KIND_EXPERIMENTAL_PROVIDER
  # No proxy can be reached from the namespace, and kind would hand these to the nodes.
  unset {HTTP,HTTPS,ALL}_PROXY {http,https,all}_proxy
  export DOCKER_HOST=unix://$socket DOCKER_CONFIG=$run/client PATH=$packages_dir/bin:$PATH

  contain "$run/engine.log" --net "$rig/lib/engine-init" "$packages_dir" "$run" "$socket"
  engine_pid=$!
  if ! within 60 engine_settled || gone "$engine_pid"; then
    fail_with_log "$run/engine.log" "the Docker engine did not start"
  fi
  exec {netns_fd}<"/proc/$engine_pid/ns/net"
  netns=/proc/$$/fd/$netns_fd
}

engine_settled() { gone "$engine_pid" || timeout 10 docker version >/dev/null 2>&1; }
