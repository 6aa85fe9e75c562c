title: Each of a hundred new Services has its endpoint within twenty seconds
upstream: "[sig-network] Service endpoints latency should not be very high"
tags: [slow]
steps:
  - create: ../../fixtures/pod.yaml
  - {expect: pod/solo, ready: true}
  - each: ${{ lists.range(100) }}
    use: fixtures/served-in-time.yaml
    with: {name: "solo-${{ item }}"}
