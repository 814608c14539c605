name: harness-secrets
runtime: yaml
description: Secrets stay marked through blocks, other resources and outputs.
config:
  token: {type: string, secret: true, default: "s3cr\"t"}
resources:
  app:
    type: harness:Application
    properties: {name: app, description: "uses ${token}"}
  staging:
    type: harness:Environment
    properties:
      name: staging
      appId: ${app.id}
      type: NON_PROD
      description: ${app.description}
      variableOverrides: [{name: TOKEN, type: TEXT, value: "${token}"}]
  production:
    type: harness:Environment
    properties:
      name: production
      appId: ${app.id}
      type: PROD
      variableOverrides: ${staging.variableOverrides}
  target:
    type: harness:InfrastructureDefinition
    properties:
      name: target
      appId: ${app.id}
      envId: ${staging.id}
      cloudProviderType: KUBERNETES_CLUSTER
      deploymentType: KUBERNETES
      kubernetes: {cloudProviderName: cluster, namespace: public, releaseName: "${token}"}
outputs:
  twiceRemoved: ${staging.description}
  inSet: ${production.variableOverrides[0].name}
  inBlock: ${target.kubernetes.releaseName}
  besideIt: ${target.kubernetes.namespace}
