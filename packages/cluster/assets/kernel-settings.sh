# Sourced before a kubelet or a Docker engine starts, so that neither can change a setting of the whole machine.

# Only the network's settings belong to a namespace.
mount --bind /proc/sys /proc/sys
mount --bind /proc/sys/net /proc/sys/net
mount -o remount,bind,ro /proc/sys

# The kubelet fails unless it can set these, or they already hold the values that it wants.
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  file=$(mktemp -p /run)
  echo "${setting#*=}" >"$file"
  chmod 644 "$file"
  mount --bind "$file" "/proc/sys/${setting%=*}"
done
