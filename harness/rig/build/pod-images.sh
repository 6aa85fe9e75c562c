# shellcheck shell=bash disable=SC2154 # build/image sets the shared variables
# The images that pods run, each one layer, under the names that kubeadm and scenarios ask for.

busybox_image=docker.io/library/busybox:1.36
pod_images=()

# Starts the next image's files: busybox with every applet, and what a shell expects around it.
new_image() {
  local applet
  files=$(mktemp -d "$scratch/image-XXXXXX")
  chmod 755 "$files"
  mkdir -p "$files"/{bin,etc,home,root,tmp,usr/local/bin,var/www}
  chmod 1777 "$files/tmp"
  cp "$parts/busybox" "$files/bin/"
  for applet in $("$parts/busybox" --list); do
    [[ $applet == busybox ]] || ln "$files/bin/busybox" "$files/bin/$applet"
  done
  printf '%s\n' root:x:0:0:root:/root:/bin/sh nobody:x:65534:65534:nobody:/home:/bin/false >"$files/etc/passwd"
  printf '%s\n' root:x:0: nobody:x:65534: >"$files/etc/group"
}

# from_node PATH...: copies files of the node's root to the same paths.
from_node() { (cd "$root" && cp -rL --parents "${@#/}" "$files/"); }

# libraries_of PATH: copies the shared libraries that a program of the node's root needs.
libraries_of() {
  local libraries
  mapfile -t libraries < <(chroot "$root" ldd "$1" | grep -o '/[^ ]*')
  from_node "${libraries[@]}"
}

# add_program NAME [FOLDER]. conda-forge's programs link to nothing, yet need glibc's loader.
add_program() {
  install -D "$parts/$1" "$files${2:-/usr/local/bin}/$1"
  libraries_of /usr/bin/true
}

add_iptables() {
  local name plugins
  plugins=$(cd "$root" && echo usr/lib/*/xtables)
  from_node /usr/sbin/xtables-nft-multi "$plugins"
  libraries_of /usr/sbin/xtables-nft-multi
  libraries_of "/$plugins/libxt_statistic.so"
  for name in {iptables,ip6tables}{,-save,-restore}; do
    ln -s xtables-nft-multi "$files/usr/sbin/$name"
  done
}

# add_script NAME PATH
add_script() { install "$rig/images/$1" "$files$2"; }

# finish_image NAME [DOCKERFILE_LINE...]
finish_image() {
  local name=$1
  shift
  tar -C "$files" -c . | docker import \
    --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' "${@/#/--change=}" - "$name"
  pod_images+=("$name")
}

build_pod_images() {
  local name program

  new_image
  finish_image "$busybox_image" 'CMD ["sh"]'

  new_image
  add_script pause /pause
  finish_image registry.k8s.io/pause:3.10 'ENTRYPOINT ["/pause"]' 'USER 65535:65535'

  new_image
  add_iptables
  add_script network /usr/local/bin/network
  add_script storage /usr/local/bin/storage
  finish_image localhost/kubetrial/agent:1

  for name in $("$parts/kubeadm" config images list --kubernetes-version "$version"); do
    program=${name##*/}
    program=${program%:*}
    new_image
    case $program in
      pause) continue ;; # containerd is told to use the one above
      etcd | coredns)
        add_program "$program" /usr/libexec
        add_script "$program" "/usr/local/bin/$program"
        ;;
      kube-proxy)
        add_program "$program"
        add_iptables
        ;;
      *) add_program "$program" ;;
    esac
    finish_image "$name" "ENTRYPOINT [\"/usr/local/bin/$program\"]"
  done
}
