title: The Deployment controller makes a ReplicaSet, whose controller makes the pods
steps:
  - apply: ../../fixtures/web.yaml
    save: {deployment: object.metadata.uid}
  - expect: replicasets
    count: 1
    match: {metadata: {ownerReferences: [{kind: Deployment, uid: "${{ deployment }}", controller: true}]}}
    save: {set: object.metadata.uid}
  - expect: pods
    count: 2
    that: object.metadata.ownerReferences.map(owner, owner.uid) == [set]
  - expect: events
    field-selector: reason=${{ item.reason }}
    match: {source: {component: "${{ item.by }}"}, involvedObject: {uid: "${{ item.about }}"}}
    each:
      - {reason: ScalingReplicaSet, by: deployment-controller, about: "${{ deployment }}"}
      - {reason: SuccessfulCreate, by: replicaset-controller, about: "${{ set }}"}
  - title: Both run in the controller manager
    expect: ${{ item }}
    each: [deployments, replicasets]
    match: {metadata: {managedFields: [{manager: kube-controller-manager, subresource: status}]}}
