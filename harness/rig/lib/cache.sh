# shellcheck shell=bash disable=SC2154 # run sets the shared variables
# Two stages, each in a folder named by the hash of its recipe: the packages, then the image.

recipe_hash() (
  cd "$rig" || exit
  find "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c1-16
)

lock_cache() {
  packages_dir=$cache/packages-$(recipe_hash build/packages)
  image_dir=$cache/image-$(recipe_hash build images node)
  exec {cache_lock}<"$cache"
  flock --nonblock "$cache_lock" && return
  say "waiting for another run to start"
  # In the background, since bash holds signals back while it waits for a foreground command.
  flock --wait 1800 "$cache_lock" &
  wait $! || die "another run holds $cache"
}

# Drops the stages that no run has used for a week, and lets other runs in.
unlock_cache() {
  touch "$packages_dir" "$image_dir"
  find "$cache" -mindepth 1 -maxdepth 1 \( -name 'packages-*' -o -name 'image-*' \) -mtime +7 -exec rm -rf {} +
  flock --unlock "$cache_lock"
  exec {cache_lock}<&-
}

# stage FOLDER COMMAND...: fills FOLDER with `COMMAND... OUT SCRATCH`, or leaves it absent.
stage() {
  local folder=$1 name=${1##*/} started=$SECONDS
  local work=$run/$name
  shift
  say "building $name"
  mkdir -p "$work"/{out,scratch}
  contain "$work/log" timeout 900 "$@" "$work/out" "$work/scratch"
  wait $! || fail_with_log "$work/log" "could not build $name"
  mv "$work/out" "$folder"
  rm -rf --one-file-system "$work"
  say "built $name in $((SECONDS - started)) s"
}

build_packages() { stage "$packages_dir" "$rig/build/packages"; }

build_image() {
  stage "$image_dir" nsenter --net=/proc/self/fd/"$netns_fd" \
    "$rig/build/image" "$packages_dir" "$run/docker"
}
