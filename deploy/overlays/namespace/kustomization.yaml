# Tiphys for the one namespace that it is in. Nothing here is cluster-wide, so ../../base/crds is applied apart.
# `controller` and `server` can each be applied alone.
resources:
  - controller
  - server
