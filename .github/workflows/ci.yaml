name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Checks, unit tests and the quick e2e tests on kind
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      TIPHYS_PROVIDER: kind
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The oldest Node that `npm test` starts from.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # Started here, the cluster outlives the tests, so that its logs can be read.
      - run: npm run -s tiphys -- up
      - run: npm test
      - name: Show the cluster's state
        if: failure()
        run: |
          eval "$(npm run -s tiphys -- env)"
          kubectl get pods,workflows --all-namespaces
          kubectl logs --namespace argo --selector app --prefix --tail 500
