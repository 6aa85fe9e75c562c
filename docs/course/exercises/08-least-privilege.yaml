title: Let bob deploy
task: Allow the user bob to create Deployments in the namespace shop, and nothing more.
namespace: shop
checks:
  - title: bob can create Deployments
    points: 2
    hint: A Role alone grants nothing.
    can-i: create deployments
    as: bob
  - title: bob can do nothing else in shop
    guard: true
    hint: The built-in roles admin and edit grant far more than is asked for.
    can-i: {delete deployments: false, update deployments: false, create pods: false, get secrets: false}
    as: bob
  - title: bob cannot deploy elsewhere
    guard: true
    hint: A ClusterRoleBinding holds in every namespace.
    can-i: create deployments
    namespace: default
    as: bob
    allowed: false
solutions:
  role:
    - kubectl: create role deployer --verb=create --resource=deployments
    - kubectl: create rolebinding bob --role=deployer --user=bob
mistakes:
  no-binding:
    steps: [{kubectl: create role deployer --verb=create --resource=deployments}]
    loses: [bob can create Deployments]
  admin:
    steps: [{kubectl: create rolebinding bob --clusterrole=admin --user=bob}]
    loses: [bob can do nothing else in shop]
  cluster-wide:
    steps:
      - kubectl: create clusterrole deployer --verb=create --resource=deployments
      - kubectl: create clusterrolebinding bob --clusterrole=deployer --user=bob
    loses: [bob cannot deploy elsewhere]
