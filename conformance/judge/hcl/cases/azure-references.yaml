name: azure-references
runtime: yaml
description: Parents by name and by reference, outputs from responses, identities and secrets.
config:
  existing: {type: string, default: shared-rg}
  key: {type: string, secret: true, default: k3y}
  cores: {type: number, default: 0.25}
resources:
  group:
    type: azure-native:resources:ResourceGroup
    properties:
      resourceGroupName: jobs
      location: West Europe
      managedBy: someone
      tags: {cost centre: "7", hidden: "${key}"}
  environment:
    type: azure-native:app:ManagedEnvironment
    properties:
      environmentName: env
      resourceGroupName: ${existing}
      location: ${group.location}
      daprAIConnectionString: key=${key}
      zoneRedundant: false
      tags: {}
  api:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: api
      resourceGroupName: ${group.name}
      location: ${environment.location}
      managedEnvironmentId: ${environment.id}
      tags: ${group.tags}
      identity:
        type: SystemAssigned,UserAssigned
        userAssignedIdentities:
          /subscriptions/0/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/api: {}
      configuration:
        ingress: {external: true, targetPort: 80}
        secrets: [{name: key, value: "${key}"}]
        registries: []
        dapr: null
  caller:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: caller
      resourceGroupName: ${group.name}-2
      location: westeurope
      template:
        containers:
          - name: caller
            image: caller:1
            resources: {cpu: "${cores}"}
            args: ["${api.configuration.ingress.targetPort}", "https://${api.configuration.ingress.fqdn}/"]
            env: [{name: DAPR, value: "${environment.daprAIConnectionString}"}]
outputs:
  principal: ${api.identity.principalId}
  address: ${api.outboundIpAddresses[1]}
  ingress: ${api.configuration.ingress}
  kind: ${api.type}
  state: ${group.properties.provisioningState}
  centre: ${group.tags["cost centre"]}
  hidden: ${group.tags.hidden}
  connection: ${environment.daprAIConnectionString}
