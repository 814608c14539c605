name: canary-release
runtime: yaml
description: Sends a tenth of a running Azure container app's traffic to a new revision, once its health probes pass.
config:
  location:
    type: string
    default: eastus2
    description: Azure region for every resource.
  stableSuffix:
    type: string
    default: v41
    description: Suffix of the revision that serves users now. It must already exist.
  canarySuffix:
    type: string
    default: v42
    description: Suffix of the new revision, and the tag of its image.
resources:
  # Tagged so that the cost report can tell production apart.
  group:
    type: azure-native:resources:ResourceGroup
    properties:
      resourceGroupName: checkout-rg
      location: ${location}
      tags:
        stage: production
  # Both revisions run here, behind one host name.
  environment:
    type: azure-native:app:ManagedEnvironment
    properties:
      environmentName: checkout-env
      resourceGroupName: ${group.name}
      location: ${location}
  # Move the weights to promote or roll back; that makes no new revision.
  # On the very first deployment, keep only the canary entry, at 100.
  api:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: checkout-api
      resourceGroupName: ${group.name}
      location: ${location}
      managedEnvironmentId: ${environment.id}
      configuration:
        activeRevisionsMode: Multiple
        ingress:
          external: true
          targetPort: 8080
          traffic:
            - revisionName: checkout-api--${stableSuffix}
              label: stable
              weight: 90
            - latestRevision: true
              label: canary
              weight: 10
      template:
        revisionSuffix: ${canarySuffix}
        containers:
          - name: api
            image: ghcr.io/contoso/checkout-api:${canarySuffix}
            resources:
              cpu: 0.5
              memory: 1Gi
            probes:
              - type: Startup
                tcpSocket:
                  port: 8080
                periodSeconds: 5
                failureThreshold: 10
              - type: Readiness
                httpGet:
                  path: /readyz
                  port: 8080
                periodSeconds: 5
                successThreshold: 2
              - type: Liveness
                httpGet:
                  path: /livez
                  port: 8080
                periodSeconds: 20
                timeoutSeconds: 2
        scale:
          minReplicas: 2
          maxReplicas: 12
outputs:
  url: https://${api.name}.${environment.defaultDomain}
  canaryUrl: https://${api.name}---canary.${environment.defaultDomain}
