#!/bin/sh
# PID 1 of a sealed host. It makes the new namespaces fit for a kubelet or a Docker engine, then runs its arguments.
# Every mount, address and setting here belongs to those namespaces and ends with them.
set -eu
[ $$ -eq 1 ] || { echo "init.sh must run as PID 1 of new namespaces" >&2; exit 1; }

# Enter the cluster's cgroups, then start over in a cgroup namespace that has them as its root.
if [ -n "${CGROUP_FOLDERS:-}" ]; then
  echo "$CGROUP_FOLDERS" | while read -r folder; do echo $$ >"$folder/cgroup.procs"; done
  exec env -u CGROUP_FOLDERS unshare --cgroup sh "$0" "$@"
fi

# The current folder is the cluster's. It stays reachable even if a mount below covers its path.
mount -t tmpfs -o mode=755 tmpfs /run
mkdir "$STATE_MOUNT"
mount --no-canonicalize --bind . "$STATE_MOUNT"
cd /

# Components write to fixed paths in these folders. The writes stay in memory, and the host's files stay readable.
for folder in /etc /tmp /var/lib /var/log $MORE_OVERLAYS; do
  mkdir -p "/run/overlay$folder/upper" "/run/overlay$folder/work"
  mount -t overlay -o "lowerdir=$folder,upperdir=/run/overlay$folder/upper,workdir=/run/overlay$folder/work" overlay "$folder"
done
mkdir -p /var/lib/kubelet /var/lib/containerd /var/log/pods "$VOLUME_FOLDER" "$STATE_MOUNT/kubelet" "$STATE_MOUNT/volumes"
# Volumes are on disk, so that a large artifact does not count as its pod's memory.
mount --bind "$STATE_MOUNT/kubelet" /var/lib/kubelet
mount --bind "$STATE_MOUNT/volumes" "$VOLUME_FOLDER"
mount -t tmpfs tmpfs /var/lib/containerd
mount -t tmpfs tmpfs /var/log/pods

mount -t sysfs sysfs /sys
if [ -n "$CGROUP_V1_HIERARCHIES" ]; then
  mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
  for controllers in $CGROUP_V1_HIERARCHIES; do
    mkdir "/sys/fs/cgroup/${controllers#name=}"
    mount -t cgroup -o "$controllers" cgroup "/sys/fs/cgroup/${controllers#name=}"
  done
else
  mount -t cgroup2 cgroup2 /sys/fs/cgroup
  # Only a cgroup without processes can hand its controllers down.
  mkdir /sys/fs/cgroup/init
  echo $$ >/sys/fs/cgroup/init/cgroup.procs
  for controller in $(cat /sys/fs/cgroup/cgroup.controllers); do
    echo "+$controller" >/sys/fs/cgroup/cgroup.subtree_control
  done
fi

echo "$HOST_NAME" >/proc/sys/kernel/hostname
. "$STATE_MOUNT/kernel-settings.sh"
mount --make-rshared /

rm -f /etc/hosts /etc/resolv.conf
printf '127.0.0.1 localhost\n%s %s\n' "$HOST_ADDRESS" "$HOST_NAME" >/etc/hosts
echo "nameserver $HOST_ADDRESS" >/etc/resolv.conf

# One bridge and no way out. It has a fixed hardware address, or it would take that of whichever pod came last.
echo 1 >/proc/sys/net/ipv4/ip_forward
ip link set lo up
ip link add cni0 address 02:00:00:00:00:01 type bridge
ip address add "$HOST_ADDRESS/22" dev cni0
ip link set cni0 up
for range in $MORE_ROUTES; do ip route add "$range" dev cni0; done

# Not exec: the shell stays, to reap the orphans that containerd's shims leave.
"$@" && exit 0 || exit $?
