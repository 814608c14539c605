name: public-web-app
runtime: yaml
description: A small public web app on Azure Container Apps that scales to zero when idle.
config:
  location:
    type: string
    default: westeurope
    description: Azure region for every resource.
  image:
    type: string
    default: nginx:1.27-alpine
    description: Image to serve. It must listen on port 80.
resources:
  # Deleting this group deletes everything below.
  group:
    type: azure-native:resources:ResourceGroup
    properties:
      resourceGroupName: storefront-rg
      location: ${location}
      tags:
        team: web
  # The network and DNS suffix that the app lives in. More apps can share it.
  environment:
    type: azure-native:app:ManagedEnvironment
    properties:
      environmentName: storefront-env
      resourceGroupName: ${group.name}
      location: ${location}
  # Azure gives the app a host name and a certificate. It adds a replica for
  # every 40 requests in flight.
  web:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: storefront
      resourceGroupName: ${group.name}
      location: ${location}
      managedEnvironmentId: ${environment.id}
      configuration:
        ingress:
          external: true
          targetPort: 80
      template:
        containers:
          - name: web
            image: ${image}
            resources:
              cpu: 0.25
              memory: 0.5Gi
        scale:
          minReplicas: 0
          maxReplicas: 3
          rules:
            - name: requests
              http:
                metadata:
                  concurrentRequests: "40"
outputs:
  url: https://${web.name}.${environment.defaultDomain}
