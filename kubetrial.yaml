vars:
  # The node image of the scenarios under scenarios/kind. `just kind` sets its own.
  kind_image: kindest/node:v1.34.0@sha256:7416a61b42b1662ca6ca89f02028ac133a309a2a30ba309614e8ec94d976dc5a
# Real containers are slow to start on a small machine.
timeout: 2m
# Those that wait for a clock take minutes. `just suite` runs them.
tag: "!slow"
