name: harness-references
runtime: yaml
description: References into blocks, and whole blocks copied from another resource.
config:
  capacity: {type: integer, default: 3}
  manual: {type: boolean, default: false}
  networks: {type: list<string>, default: [vpc-b, vpc-a]}
resources:
  app:
    type: harness:Application
    properties:
      name: ${capacity}
      description: ${manual}/${capacity}
      isManualTriggerAuthorized: ${manual}
      tags: []
  template:
    type: harness:YamlConfig
    properties: {path: Setup/a.yaml, content: "", appId: null}
  staging:
    type: harness:Environment
    properties:
      name: ${template.name}
      appId: ${app.id}
      type: NON_PROD
      variableOverrides:
        - {name: ONLY, type: TEXT, value: "${app.gitSyncEnabled}"}
  production:
    type: harness:Environment
    properties:
      name: production
      appId: ${staging.appId}
      type: PROD
      variableOverrides: ${staging.variableOverrides}
  mixed:
    type: harness:Environment
    properties:
      name: mixed
      appId: ${app.id}
      type: PROD
      variableOverrides:
        - ${staging.variableOverrides[0]}
        - {name: OWN, type: TEXT, value: "${staging.variableOverrides[0].name}"}
  first:
    type: harness:InfrastructureDefinition
    properties:
      name: first
      appId: ${app.id}
      envId: ${staging.id}
      cloudProviderType: AWS
      deploymentType: SSH
      kubernetes: null
      awsSsh:
        cloudProviderName: aws
        region: eu-west-1
        hostConnectionType: PRIVATE_IP
        desiredCapacity: ${capacity}
        vpcIds: ${networks}
        tags: [{key: b, value: "2"}, {key: a, value: "1"}]
  second:
    type: harness:InfrastructureDefinition
    properties:
      name: ${first.awsSsh.region}
      appId: ${app.id}
      envId: ${production.id}
      cloudProviderType: AWS
      deploymentType: SSH
      awsSsh: ${first.awsSsh}
  cluster:
    type: harness:cloudprovider:Kubernetes
    properties:
      name: cluster
      usageScopes: []
      authentication:
        serviceAccount: {masterUrl: "https://k8s.example.com", serviceAccountTokenSecretName: token}
  twin:
    type: harness:cloudprovider:Kubernetes
    properties:
      name: ${cluster.authentication.serviceAccount.masterUrl}
      authentication: ${cluster.authentication}
outputs:
  account: ${twin.authentication.serviceAccount}
  capacity: ${second.awsSsh.desiredCapacity}
  networks: ${second.awsSsh.vpcIds}
  connector: ${app.gitSyncConnectorId}
