#!/bin/sh
# The entrypoint of the stand-in for argoproj/argosay:v2.
set -eu

case "${1:-echo}" in
  echo)
    if [ $# -ge 3 ]; then
      mkdir -p "$(dirname "$3")"
      echo "$2" >"$3"
    else
      echo "${2-hello argo}"
    fi
    ;;
  cat) cat "$2" ;;
  exit) exit "${2:-0}" ;;
  sleep) sleep "$2" ;;
  assert_contains) grep -F -- "$3" "$2" ;;
  sh) sh "$2" ;;
  *)
    echo "argosay: unknown command $1" >&2
    exit 1
    ;;
esac
