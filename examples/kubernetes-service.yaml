name: kubernetes-service
runtime: yaml
description: Connects Harness to a Kubernetes cluster and gives a service a staging namespace to deploy to.
config:
  clusterUrl:
    type: string
    default: https://k8s.staging.example.com:6443
    description: Address of the cluster's API server.
  team:
    type: string
    default: payments
    description: Team that owns the service. It names the application and the namespace.
resources:
  # Signs in with a token that is already stored in Harness as a secret.
  cluster:
    type: harness:cloudprovider:Kubernetes
    properties:
      name: staging-cluster
      authentication:
        serviceAccount:
          masterUrl: ${clusterUrl}
          serviceAccountTokenSecretName: staging-deployer-token
          caCertificateSecretName: staging-cluster-ca
  # Groups the team's services, environments and pipelines.
  application:
    type: harness:Application
    properties:
      name: ${team}
      description: Services of the ${team} team
      tags:
        - owner:${team}
  # Every service logs more here than it does in production.
  staging:
    type: harness:Environment
    properties:
      name: staging
      appId: ${application.id}
      type: NON_PROD
      variableOverrides:
        - name: LOG_LEVEL
          type: TEXT
          value: debug
  # The release name holds a Harness expression, which stays as written until
  # Harness deploys.
  target:
    type: harness:InfrastructureDefinition
    properties:
      name: ${team}-on-${cluster.name}
      appId: ${application.id}
      envId: ${staging.id}
      cloudProviderType: KUBERNETES_CLUSTER
      deploymentType: KUBERNETES
      kubernetes:
        cloudProviderName: ${cluster.name}
        namespace: ${team}-staging
        releaseName: release-$${infra.kubernetes.infraId}
outputs:
  applicationId: ${application.id}
  infrastructureId: ${target.id}
