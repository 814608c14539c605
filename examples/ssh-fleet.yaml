name: ssh-fleet
runtime: yaml
description: Lets Harness deploy over SSH to every EC2 instance that carries the right tags.
config:
  awsRegion:
    type: string
    default: eu-central-1
    description: AWS region that the instances run in.
  vpcId:
    type: string
    default: vpc-0a1b2c3d4e5f67890
    description: Network in which to look for instances.
  cloudProvider:
    type: string
    default: aws-production
    description: Name of an AWS cloud provider that already exists in Harness.
resources:
  # Manual triggers need an API key, because they reach production.
  application:
    type: harness:Application
    properties:
      name: billing
      description: Invoicing services that run on virtual machines
      isManualTriggerAuthorized: true
  # Marked as production, so Harness applies production permissions to it.
  production:
    type: harness:Environment
    properties:
      name: production
      appId: ${application.id}
      type: PROD
  # Harness looks up the hosts at each deployment, so a new instance joins the
  # fleet as soon as it is tagged.
  fleet:
    type: harness:InfrastructureDefinition
    properties:
      name: invoicing-${awsRegion}
      appId: ${application.id}
      envId: ${production.id}
      cloudProviderType: AWS
      deploymentType: SSH
      awsSsh:
        cloudProviderName: ${cloudProvider}
        region: ${awsRegion}
        hostConnectionType: PRIVATE_IP
        hostConnectionAttrsName: billing-deploy-key
        vpcIds:
          - ${vpcId}
        tags:
          - key: role
            value: invoicing
          - key: stage
            value: ${production.name}
outputs:
  fleetId: ${fleet.id}
