# What the Harness schema leaves unsaid. Checked against the source of
# harness/terraform-provider-harness 0.35.8, which the Pulumi package wraps.
# Errors are what that provider rejects; it sends the rest to Harness unchecked.
formworkRules: 1
rules:
  harness:InfrastructureDefinition:
    - exactlyOneOf:
        - awsAmi
        - awsEcs
        - awsLambda
        - awsSsh
        - awsWinrm
        - azureVmss
        - azureWebapp
        - custom
        - datacenterSsh
        - datacenterWinrm
        - kubernetes
        - kubernetesGcp
        - tanzu
      label: Infrastructure
    - at: cloudProviderType
      allowed: [AWS, AZURE, CUSTOM, PHYSICAL_DATA_CENTER, KUBERNETES_CLUSTER, PCF, SPOT_INST]
    - at: deploymentType
      allowed: [AMI, AWS_CODEDEPLOY, AWS_LAMBDA, AZURE_VMSS, AZURE_WEBAPP, CUSTOM, ECS, HELM, KUBERNETES, PCF, SSH, WINRM]
    - at: deploymentTemplateUri
      when: {field: deploymentType, isNot: [CUSTOM]}
      forbidden: true
      severity: warning
      message: Only used when the deployment type is CUSTOM. Remove it, or change the type.

    - at: awsAmi.amiDeploymentType
      allowed: [AWS_ASG, SPOTINST]
    # The provider documents these lists but does not enforce them.
    - at: awsEcs.launchType
      allowed: [FARGATE]
      severity: warning
    - at: awsSsh.hostConnectionType
      allowed: [PRIVATE_DNS, PUBLIC_DNS, PRIVATE_IP, PUBLIC_IP]
      severity: warning
    - at: awsWinrm.hostConnectionType
      allowed: [PRIVATE_DNS, PUBLIC_DNS, PRIVATE_IP, PUBLIC_IP]
      severity: warning
    - at: azureVmss.authType
      allowed: [SSH_PUBLIC_KEY]
      severity: warning
    - at: azureVmss.deploymentType
      allowed: [NATIVE_VMSS]
      severity: warning

    # Unanchored, like the provider's own check, so Harness expressions pass.
    - at: kubernetes.namespace
      pattern: '[a-z0-9][a-z0-9-]'
      message: Use two or more lowercase letters, digits or hyphens.
    - at: custom.variables[*].name
      unique: true
      severity: warning
    - at: datacenterSsh.hostnames
      length: {min: 1}
      severity: warning
    - at: datacenterWinrm.hostnames
      length: {min: 1}
      severity: warning

    # These three pass the provider's validation and plan, but its create step
    # never reads them and stops with "expect one infrastructure detail to be set".
    - at: azureVmss
      forbidden: true
      severity: warning
      message: This provider version plans azureVmss but cannot create it. Define it with a YamlConfig instead.
    - at: datacenterSsh
      forbidden: true
      severity: warning
      message: This provider version plans datacenterSsh but cannot create it. Define it with a YamlConfig instead.
    - at: datacenterWinrm
      forbidden: true
      severity: warning
      message: This provider version plans datacenterWinrm but cannot create it. Define it with a YamlConfig instead.

    # The types that go with each kind of infrastructure.
    - at: cloudProviderType
      when: {field: awsAmi, set: true}
      allowed: [AWS]
      severity: warning
      message: Use AWS with awsAmi, or choose other infrastructure.
    - at: deploymentType
      when: {field: awsAmi, set: true}
      allowed: [AMI]
      severity: warning
      message: Use AMI with awsAmi, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: awsEcs, set: true}
      allowed: [AWS]
      severity: warning
      message: Use AWS with awsEcs, or choose other infrastructure.
    - at: deploymentType
      when: {field: awsEcs, set: true}
      allowed: [ECS]
      severity: warning
      message: Use ECS with awsEcs, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: awsLambda, set: true}
      allowed: [AWS]
      severity: warning
      message: Use AWS with awsLambda, or choose other infrastructure.
    - at: deploymentType
      when: {field: awsLambda, set: true}
      allowed: [AWS_LAMBDA]
      severity: warning
      message: Use AWS_LAMBDA with awsLambda, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: awsSsh, set: true}
      allowed: [AWS]
      severity: warning
      message: Use AWS with awsSsh, or choose other infrastructure.
    - at: deploymentType
      when: {field: awsSsh, set: true}
      allowed: [SSH]
      severity: warning
      message: Use SSH with awsSsh, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: awsWinrm, set: true}
      allowed: [AWS]
      severity: warning
      message: Use AWS with awsWinrm, or choose other infrastructure.
    - at: deploymentType
      when: {field: awsWinrm, set: true}
      allowed: [WINRM]
      severity: warning
      message: Use WINRM with awsWinrm, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: azureWebapp, set: true}
      allowed: [AZURE]
      severity: warning
      message: Use AZURE with azureWebapp, or choose other infrastructure.
    - at: deploymentType
      when: {field: azureWebapp, set: true}
      allowed: [AZURE_WEBAPP]
      severity: warning
      message: Use AZURE_WEBAPP with azureWebapp, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: custom, set: true}
      allowed: [CUSTOM]
      severity: warning
      message: Use CUSTOM with custom, or choose other infrastructure.
    - at: deploymentType
      when: {field: custom, set: true}
      allowed: [CUSTOM]
      severity: warning
      message: Use CUSTOM with custom, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: kubernetes, set: true}
      allowed: [KUBERNETES_CLUSTER]
      severity: warning
      message: Use KUBERNETES_CLUSTER with kubernetes, or choose other infrastructure.
    - at: deploymentType
      when: {field: kubernetes, set: true}
      allowed: [KUBERNETES, HELM]
      severity: warning
      message: Use KUBERNETES or HELM with kubernetes, or choose other infrastructure.
    - at: cloudProviderType
      when: {field: tanzu, set: true}
      allowed: [PCF]
      severity: warning
      message: Use PCF with tanzu, or choose other infrastructure.
    - at: deploymentType
      when: {field: tanzu, set: true}
      allowed: [PCF]
      severity: warning
      message: Use PCF with tanzu, or choose other infrastructure.

  harness:Application:
    - at: tags[*]
      pattern: '^[^:]*(:[^:]*)?$'
      severity: warning
      message: The provider drops everything from the second colon on. Write the tag as key:value.

  harness:Environment:
    - at: type
      allowed: [PROD, NON_PROD]
    - at: variableOverrides[*].type
      allowed: [TEXT, ENCRYPTED_TEXT]

  harness:YamlConfig:
    - at: path
      pattern: '^Setup/.+\.yaml$'
      severity: warning
      message: Start the path with Setup/ and end it with .yaml.
    - at: path
      when: {field: appId, set: true}
      pattern: 'Setup/Applications/'
      message: With an application, the path must lie under Setup/Applications/ and that application's name.

  harness:cloudprovider:Kubernetes:
    - at: authentication
      exactlyOneOf: [delegateSelectors, oidc, serviceAccount, usernamePassword]
      label: Sign-in method
    - at: authentication.usernamePassword
      atMostOneOf: [username, usernameSecretName]

    - at: usageScopes
      when: {field: $.authentication.oidc, set: true}
      forbidden: true
      message: Usage scopes cannot be combined with OIDC. Remove them, or sign in with delegate selectors.
    - at: usageScopes
      when: {field: $.authentication.serviceAccount, set: true}
      forbidden: true
      message: Usage scopes cannot be combined with a service account. Remove them, or sign in with delegate selectors.
    - at: usageScopes
      when: {field: $.authentication.usernamePassword, set: true}
      forbidden: true
      message: Usage scopes cannot be combined with a password. Remove them, or sign in with delegate selectors.
    - at: usageScopes[*]
      exactlyOneOf: [environmentFilterType, environmentId]
      label: Environments
    - at: usageScopes[*].environmentFilterType
      allowed: [NON_PRODUCTION_ENVIRONMENTS, PRODUCTION_ENVIRONMENTS]
    - at: usageScopes[*].applicationId
      when: {field: environmentId, set: true}
      required: true
      message: Set the application that the environment belongs to.
