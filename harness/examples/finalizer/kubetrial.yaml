setup:
  - apply: crd.yaml
  - title: the controller
    # `cargo test` sets CONTROLLER. For `kubetrial run`, set it to what `cargo build --example finalizer` makes.
    script: exec "$CONTROLLER" --controller
    background: true
