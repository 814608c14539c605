name: queue-worker
runtime: yaml
description: A background worker on Azure Container Apps that scales with a storage queue and keeps its credentials in secrets.
config:
  location:
    type: string
    default: northeurope
    description: Azure region for every resource.
  registry:
    type: string
    default: contoso.azurecr.io
    description: Host of the private registry that holds the image.
  queueName:
    type: string
    default: thumbnails
    description: Existing storage queue that the worker drains.
  registryPassword:
    type: string
    secret: true
    description: Password of the registry token named worker-pull.
  storageConnection:
    type: string
    secret: true
    description: Connection string of the storage account that holds the queue.
resources:
  # Holds the worker only. The queue and the registry live elsewhere.
  group:
    type: azure-native:resources:ResourceGroup
    properties:
      resourceGroupName: media-jobs-rg
      location: ${location}
  # Other background jobs can share this environment.
  environment:
    type: azure-native:app:ManagedEnvironment
    properties:
      environmentName: media-jobs-env
      resourceGroupName: ${group.name}
      location: ${location}
  # No ingress: the queue wakes it, with one replica for every 20 messages.
  # The container and the scale rule read the same secret.
  worker:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: thumbnailer
      resourceGroupName: ${group.name}
      location: ${location}
      managedEnvironmentId: ${environment.id}
      configuration:
        secrets:
          - name: registry-password
            value: ${registryPassword}
          - name: storage-connection
            value: ${storageConnection}
        registries:
          - server: ${registry}
            username: worker-pull
            passwordSecretRef: registry-password
      template:
        containers:
          - name: worker
            image: ${registry}/thumbnailer:2.3.0
            args:
              - --queue=${queueName}
              - --scratch=/scratch
            env:
              - name: STORAGE_CONNECTION
                secretRef: storage-connection
              - name: LOG_LEVEL
                value: info
            resources:
              cpu: 1
              memory: 2Gi
            volumeMounts:
              - volumeName: scratch
                mountPath: /scratch
        volumes:
          - name: scratch
            storageType: EmptyDir
        scale:
          minReplicas: 0
          maxReplicas: 15
          rules:
            - name: backlog
              azureQueue:
                queueName: ${queueName}
                queueLength: 20
                auth:
                  - secretRef: storage-connection
                    triggerParameter: connection
outputs:
  revision: ${worker.latestRevisionName}
