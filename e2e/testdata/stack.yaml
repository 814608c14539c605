name: shop
runtime: yaml
description: A web shop in two environments, and its Harness pipeline.
config:
  registry:
    type: string
    default: shop.azurecr.io
  databasePassword:
    type: string
    secret: true
variables:
  tags:
    team: 日本 🎉
resources:
  stagingGroup:
    type: azure-native:resources:ResourceGroup
    properties:
      tags: ${tags}
  staging:
    type: azure-native:app:ManagedEnvironment
    properties:
      resourceGroupName: ${stagingGroup.name}
  productionGroup:
    type: azure-native:resources:ResourceGroup
    properties:
      tags: ${tags}
  production:
    type: azure-native:app:ManagedEnvironment
    properties:
      resourceGroupName: ${productionGroup.name}
    options:
      protect: true
  stagingWeb:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${stagingGroup.name}
      managedEnvironmentId: ${staging.id}
      template:
        containers:
          - name: stagingweb
            image: ${registry}/web:1.5
  stagingApi:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${stagingGroup.name}
      managedEnvironmentId: ${staging.id}
      template:
        containers:
          - name: stagingapi
            image: ${registry}/api:2.1
  # Takes the orders.
  api:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${productionGroup.name}
      managedEnvironmentId: ${production.id}
      template:
        containers:
          - name: api
            image: ${registry}/api:2.0
            env:
              - name: SETTINGS
                value:
                  fn::toJSON:
                    retries: 3
                    group: ${productionGroup.name}
      configuration:
        ingress:
          targetPort: 8080
        secrets:
          - name: database
            value: ${databasePassword}
  web:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${productionGroup.name}
      managedEnvironmentId: ${production.id}
      template:
        containers:
          - name: web
            image: ${registry}/web:1.4
            env:
              - name: API
                value: https://${api.latestRevisionFqdn}/v2
  worker:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${productionGroup.name}
      managedEnvironmentId: ${production.id}
      template:
        containers:
          - name: worker
            image: ${registry}/worker:1.0
    options:
      dependsOn: ["${api}"]
  mailer:
    type: azure-native:app:ContainerApp
    properties:
      resourceGroupName: ${productionGroup.name}
      managedEnvironmentId: ${production.id}
      template:
        containers:
          - name: mailer
            image: ${registry}/mailer:0.9
  pipeline:
    type: harness:Application
    properties:
      name: shop
  cluster:
    type: harness:cloudprovider:Kubernetes
    properties:
      name: cluster
      authentication:
        delegateSelectors: [shop]
  qa:
    type: harness:Environment
    properties:
      appId: ${pipeline.id}
      name: qa
      type: NON_PROD
  live:
    type: harness:Environment
    properties:
      appId: ${pipeline.id}
      name: live
      type: PROD
  liveCluster:
    type: harness:InfrastructureDefinition
    properties:
      appId: ${pipeline.id}
      envId: ${live.id}
      name: live-cluster
      cloudProviderType: KUBERNETES_CLUSTER
      deploymentType: KUBERNETES
      kubernetes:
        cloudProviderName: ${cluster.name}
        namespace: shop
        releaseName: $${service.name}
outputs:
  address: https://${web.latestRevisionFqdn}
