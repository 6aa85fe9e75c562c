title: Every node reports its addresses, conditions, capacity, allocatable share and kubelet
steps:
  - get: nodes
    match: {status: {conditions: [{type: Ready}, {type: MemoryPressure}, {type: DiskPressure}, {type: PIDPressure}]}}
    that:
      - size(object.status.addresses) > 0
      - "['cpu', 'memory', 'pods'].all(r, quantity(object.status.allocatable[r]) <= quantity(object.status.capacity[r]))"
      - object.status.nodeInfo.kubeletVersion.startsWith('v1.')
