# What the Azure Native schema leaves unsaid, for Microsoft.App 2022-03-01.
# Errors are limits that Azure documents or is known to enforce; the rest warn.
formworkRules: 1
rules:
  azure-native:app:ContainerApp:
    - at: containerAppName
      length: {min: 2, max: 32}
    - at: containerAppName
      pattern: '^[A-Za-z](-?[A-Za-z0-9])*$'
      message: Use letters, digits and single hyphens. Start with a letter and do not end with a hyphen.
    # Only a warning, because Azure's own API example has a capital.
    - at: containerAppName
      pattern: '^[^A-Z]*$'
      severity: warning
      message: Use lowercase. Azure's naming rules allow no capitals in an app's name.
    - at: tags
      length: {max: 50}

    # Optional in the schema, but an app cannot run without them.
    - at: managedEnvironmentId
      required: true
      severity: warning
      message: Set the environment that the app runs in.
    - at: template.containers[*].image
      required: true
      severity: warning
      message: Set the image that this container runs.

    - at: identity.userAssignedIdentities
      when: {field: type, is: [UserAssigned, 'SystemAssigned,UserAssigned']}
      required: true
      severity: warning
      message: Add the identities to attach, or change the identity type.
    - at: identity.userAssignedIdentities
      when: {field: type, is: [None, SystemAssigned]}
      forbidden: true
      severity: warning
      message: Only used when the identity type includes UserAssigned. Remove them, or change the type.
    - at: identity.userAssignedIdentities[*]
      length: {max: 0}
      example: {}
      message: Leave this empty. Azure takes only the key, which is the identity's resource ID.

    # Ingress
    - at: configuration.dapr.appPort
      range: {min: 1, max: 65535}
    - at: configuration.ingress.targetPort
      range: {min: 1, max: 65535}
    - at: configuration.ingress.customDomains[*].name
      unique: true
      severity: warning
    - at: configuration.ingress.customDomains[*].certificateId
      when: {field: bindingType, is: [SniEnabled]}
      required: true
      severity: warning
      message: Set the certificate to serve, or change the binding type to Disabled.
    - at: configuration.ingress.traffic[*].weight
      range: {min: 0, max: 100}
      sum: 100
    - at: configuration.ingress.traffic[*].label
      unique: true
      severity: warning
    - at: configuration.ingress.traffic[*].revisionName
      when: {field: latestRevision, is: [true]}
      forbidden: true
      severity: warning
      message: Either name a revision or follow the latest one, not both.
    - at: configuration.ingress.traffic
      when: {field: $.configuration.activeRevisionsMode, isNot: [Multiple]}
      length: {max: 1}
      severity: warning
      message: To split traffic, set the active revisions mode to Multiple.

    # Secrets, and everything that points to one
    - at: configuration.secrets[*].value
      secret: true
    - at: configuration.secrets[*].name
      length: {max: 253}
      unique: true
    - at: configuration.secrets[*].name
      pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?$'
      message: Use lowercase letters, digits and hyphens, and start and end with a letter or digit.
    - at: configuration.registries[*].passwordSecretRef
      names: $.configuration.secrets[*].name
    - at: template.containers[*].env[*].secretRef
      names: $.configuration.secrets[*].name
    - at: template.scale.rules[*].azureQueue.auth[*].secretRef
      names: $.configuration.secrets[*].name
    - at: template.scale.rules[*].custom.auth[*].secretRef
      names: $.configuration.secrets[*].name
    - at: template.scale.rules[*].http.auth[*].secretRef
      names: $.configuration.secrets[*].name

    # Containers
    - at: template.containers[*].name
      unique: true
    - at: template.containers[*].env[*].name
      unique: true
      severity: warning
    - at: template.containers[*].env[*]
      atMostOneOf: [value, secretRef]
      severity: warning
    # Only a warning, because environments made with newer API versions allow more.
    - at: template.containers[*].resources.cpu
      range: {min: 0.01, max: 2}
      severity: warning
    - at: template.containers[*].resources.memory
      pattern: '^[0-9]*\.?[0-9]+Gi$'
      severity: warning
      message: Write memory in Gi, such as 0.5Gi.

    # Probes
    - at: template.containers[*].probes[*]
      atMostOneOf: [httpGet, tcpSocket]
      severity: warning
    - at: template.containers[*].probes[*].type
      unique: true
      severity: warning
    - at: template.containers[*].probes[*].failureThreshold
      range: {min: 1, max: 10}
    - at: template.containers[*].probes[*].initialDelaySeconds
      range: {min: 1, max: 60}
    - at: template.containers[*].probes[*].periodSeconds
      range: {min: 1, max: 240}
    - at: template.containers[*].probes[*].successThreshold
      range: {min: 1, max: 10}
    - at: template.containers[*].probes[*].successThreshold
      when: {field: type, is: [Liveness, Startup]}
      range: {max: 1}
      message: Must be 1 for a liveness or startup probe.
    - at: template.containers[*].probes[*].terminationGracePeriodSeconds
      range: {min: 0, max: 3600}
    - at: template.containers[*].probes[*].terminationGracePeriodSeconds
      pattern: '^-?[0-9]+$'
      example: 30
      message: Must be a whole number of seconds, written as digits.
    - at: template.containers[*].probes[*].timeoutSeconds
      range: {min: 1, max: 240}
    - at: template.containers[*].probes[*].httpGet.port
      range: {min: 1, max: 65535}
    - at: template.containers[*].probes[*].tcpSocket.port
      range: {min: 1, max: 65535}

    # Volumes
    - at: template.volumes[*].name
      unique: true
    - at: template.volumes[*].storageName
      when: {field: storageType, is: [AzureFile]}
      required: true
      severity: warning
      message: Name the environment's file share that backs this volume.
    - at: template.containers[*].volumeMounts[*].volumeName
      names: $.template.volumes[*].name
    - at: template.containers[*].volumeMounts[*].mountPath
      pattern: '^[^:]*$'
      message: Remove the colon; a mount path cannot contain one.
    - at: template.containers[*].volumeMounts[*].mountPath
      unique: true
      severity: warning

    # Scaling
    - at: template.scale.minReplicas
      range: {min: 0}
      atMost: maxReplicas
    - at: template.scale.minReplicas
      when: {field: maxReplicas, set: false}
      range: {max: 10}
      message: Set the maximum replicas too; the default of 10 is below this minimum.
    - at: template.scale.maxReplicas
      range: {min: 1}
    - at: template.scale.rules[*]
      atMostOneOf: [azureQueue, custom, http]
      severity: warning
    - at: template.scale.rules[*].name
      unique: true
      severity: warning
    - at: template.scale.rules[*].azureQueue.queueLength
      range: {min: 1}
      severity: warning

  azure-native:app:ManagedEnvironment:
    - at: environmentName
      pattern: '^[A-Za-z][A-Za-z0-9-]{0,58}[A-Za-z0-9]$'
      severity: warning
      message: Use 2 to 60 letters, digits and hyphens. Start with a letter and do not end with a hyphen.
    - at: tags
      length: {max: 50}
    - at: appLogsConfiguration.logAnalyticsConfiguration.sharedKey
      secret: true
    - at: daprAIConnectionString
      secret: true
    - at: daprAIInstrumentationKey
      secret: true
    - at: appLogsConfiguration.destination
      allowed: [log-analytics]
      severity: warning
    - at: appLogsConfiguration.logAnalyticsConfiguration
      when: {field: destination, is: [log-analytics]}
      required: true
      severity: warning
      message: Set the workspace that receives the logs.
    - at: vnetConfiguration
      when: {field: zoneRedundant, is: [true]}
      required: true
      message: Zone redundancy needs your own virtual network. Set it, with an infrastructure subnet.
    - at: vnetConfiguration.infrastructureSubnetId
      when: {field: $.zoneRedundant, is: [true]}
      required: true
      message: Set the subnet; zone redundancy needs one.
    - at: vnetConfiguration.infrastructureSubnetId
      when: {field: internal, is: [true]}
      required: true
      message: Set the subnet; an internal environment needs one.
    - at: vnetConfiguration.dockerBridgeCidr
      pattern: '^([0-9]{1,3}\.){3}[0-9]{1,3}/[0-9]{1,2}$'
      message: Write an address range in CIDR notation, such as 10.2.0.1/16.
    - at: vnetConfiguration.platformReservedCidr
      pattern: '^([0-9]{1,3}\.){3}[0-9]{1,3}/[0-9]{1,2}$'
      message: Write an address range in CIDR notation, such as 10.1.0.0/16.
    - at: vnetConfiguration.platformReservedDnsIP
      pattern: '^([0-9]{1,3}\.){3}[0-9]{1,3}$'
      message: Write one IPv4 address, such as 10.1.0.2.

  azure-native:resources:ResourceGroup:
    - at: resourceGroupName
      length: {min: 1, max: 90}
    - at: resourceGroupName
      pattern: '^[\pL\pN_().-]*[\pL\pN_()-]$'
      message: Use letters, digits, underscores, hyphens, periods and parentheses, and do not end with a period.
    - at: tags
      length: {max: 50}
