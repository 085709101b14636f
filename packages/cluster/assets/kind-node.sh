#!/bin/sh
# Runs in each node of an offline kind cluster, before kind's own entry point.
set -eu
. /usr/local/lib/kernel-settings.sh

# In place of kindnet: the node at 172.18.0.N has its pods in 10.244.N.0/24, and a route to those of every other.
address=$(hostname -i)
own=${address##*.}
for other in $(seq 2 9); do
  [ "$other" = "$own" ] || ip route replace "10.244.$other.0/24" via "${address%.*}.$other"
done
mkdir -p /etc/cni/net.d
cat >/etc/cni/net.d/pods.conflist <<END
{
  "cniVersion": "0.4.0",
  "name": "pods",
  "plugins": [
    {
      "type": "ptp",
      "ipam": {
        "type": "host-local",
        "dataDir": "/run/cni",
        "ranges": [[{ "subnet": "10.244.$own.0/24" }]],
        "routes": [{ "dst": "0.0.0.0/0" }]
      }
    },
    { "type": "portmap", "capabilities": { "portMappings": true } }
  ]
}
END
iptables-legacy -t nat -A POSTROUTING -s "10.244.$own.0/24" ! -d 10.244.0.0/16 -j MASQUERADE

exec /usr/local/bin/entrypoint /lib/systemd/systemd
