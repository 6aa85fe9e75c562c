title: A new pod has variables for each Service of its namespace
upstream: "[sig-node] Pods should contain environment variables for services"
timeout: 2m
steps:
  - create: ../../fixtures/hello.yaml
  - create: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: hello}, ports: [{port: 8765, targetPort: 8080}]}}
    save: {address: object.spec.clusterIP}
  - title: Meanwhile the kubelets hear of the Service
    expect: deployment/hello
    ready: true
  - use: fixtures/variables.yaml
    with:
      env: []
      from: []
      variables:
        - SHOP_SERVICE_HOST=${{ address }}
        - SHOP_SERVICE_PORT=8765
        - SHOP_PORT=tcp://${{ address }}:8765
        - SHOP_PORT_8765_TCP=tcp://${{ address }}:8765
        - SHOP_PORT_8765_TCP_ADDR=${{ address }}
        - SHOP_PORT_8765_TCP_PORT=8765
        - SHOP_PORT_8765_TCP_PROTO=tcp
