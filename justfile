# The README's test command.
test:
    cargo test

# The longer tests of the built program.
more:
    cargo test --test product -- --ignored --skip reliability:: --skip conformance:: --skip keeper::subject --skip keeper::scenario

# The library, the example and the scenarios, with a process for each test.
nextest:
    cargo nextest run -E 'binary(finalizer-scenarios) or binary(scenarios) and test(/^(api|apply|rbac|scheduling)\//) or kind(example) or binary(product) and test(/^library::/)'

# `cargo install` from the packaged crate and from a git URL, and a first run with each.
install:
    harness/tests/install

# rustfmt, clippy, shellcheck and actionlint.
lint:
    cargo fmt --check
    cargo clippy --all-targets -- -D warnings
    shellcheck -x -P harness/rig .ci/run harness/tests/install $(grep -rlE '^#!.*sh|shellcheck shell=' harness/rig)
    actionlint docs/ci/github.yaml

# The scenarios with snapshots on every pinned Kubernetes version.
versions:
    cargo run -- run --tag core --tag '!kind' --on local:1.24..1.25,local:1.29..1.34

# The whole suite, slow scenarios too, on each of these versions in turn.
suite *minors="29 30 31 32 33 34":
    for minor in {{minors}}; do cargo run -- conformance --slow --timeout 2m --on local:1.$minor || exit; done

# That the suite catches each broken control plane, and leaves an existing cluster as it was.
broken:
    cargo test --test product -- --ignored conformance::

# The kind tests, with the scenarios of this tag ('*' for all). With Docker and the internet, KUBETRIAL_RIG=published uses kind's own images.
kind tag="core":
    # Nothing can be fetched from inside the rig.
    cargo test --test kind --no-run
    cargo run -- shell -- true
    KUBETRIAL_TEST_TAG={{quote(tag)}} KUBETRIAL_NO_SKIPS=1 harness/rig/run cargo test --offline --test kind

# The longer forms of the tests of faults, kills, full disks, limits and parsers.
stress effort="10":
    KUBETRIAL_TEST_EFFORT={{effort}} cargo test --lib -- fuzz:: kubectl_tests::
    KUBETRIAL_TEST_EFFORT={{effort}} cargo test --test product -- --ignored reliability::

# The scenarios, again and again, with every core kept busy.
soak rounds="30":
    #!/usr/bin/env bash
    set -euo pipefail
    cargo build --release
    trap 'kill $(jobs -p)' EXIT
    for _ in $(seq "$(nproc)"); do yes >/dev/null & done
    for _ in $(seq {{rounds}}); do INSTA_UPDATE=no target/release/kubetrial run | grep -v '^PASS\|^SKIP\|^$'; done

# The benchmark, as in `just bench --chainsaw PATH --kuttl PATH`; `just bench --help` says how to narrow it.
[positional-arguments]
bench *arguments:
    cargo bench --bench speed -- "$@"
