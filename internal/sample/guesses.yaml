# Values for Terraform arguments, since providers check far more formats than their rules can state.
# An ending is a pattern for the last words of TYPE.BLOCK.ARGUMENT. The first match wins, a provider's
# own before `any`. SERVICE stands for the type's second word, THING for the last word but one, and
# GROUP for the ID of an Azure resource group.
aws:
  - {ending: role_arn|role, text: "arn:aws:iam::123456789012:role/example"}
  - {ending: policy_arn, text: "arn:aws:iam::123456789012:policy/example"}
  - {ending: key_arn|kms_key_id|kms_key, text: "arn:aws:kms:us-east-1:123456789012:key/12345678-1234-4234-8234-123456789012"}
  - {ending: bucket_arn, text: "arn:aws:s3:::example"}
  - {ending: topic_arn, text: "arn:aws:sns:us-east-1:123456789012:example"}
  - {ending: queue_arn, text: "arn:aws:sqs:us-east-1:123456789012:example"}
  - {ending: (function|lambda)_arn, text: "arn:aws:lambda:us-east-1:123456789012:function:example"}
  - {ending: secret_arn, text: "arn:aws:secretsmanager:us-east-1:123456789012:secret:example-AbCdEf"}
  - {ending: log_group_arn, text: "arn:aws:logs:us-east-1:123456789012:log-group:example"}
  - {ending: certificate_arn, text: "arn:aws:acm:us-east-1:123456789012:certificate/12345678-1234-4234-8234-123456789012"}
  - {ending: arn, text: "arn:aws:SERVICE:us-east-1:123456789012:THING/example"}
  - {ending: account_id|account|owner_id|principal, text: "123456789012"}
  - ending: policy|policies|policy_document
    text: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"arn:aws:s3:::example/*"}]}'
  - {ending: region|region_name, text: us-east-1}
  - {ending: availability_zone, text: us-east-1a}
  - {ending: s3_uri|s3_path, text: "s3://example/path"}
  - {ending: bucket, text: example}
  - {ending: instance_type, text: m5.large}
  - {ending: ami|image_id, text: ami-0123456789abcdef0}
  - {ending: subnet_id|subnet, text: subnet-0123456789abcdef0}
  - {ending: security_group_id|security_group, text: sg-0123456789abcdef0}
  - {ending: vpc_id, text: vpc-0123456789abcdef0}

azurerm:
  - {ending: key_vault_key_id, text: "https://example.vault.azure.net/keys/example/0123456789abcdef0123456789abcdef"}
  - {ending: key_vault_secret_id, text: "https://example.vault.azure.net/secrets/example/0123456789abcdef0123456789abcdef"}
  - {ending: management_group_id, text: /providers/Microsoft.Management/managementGroups/example}
  - {ending: policy_definition_id, text: /providers/Microsoft.Authorization/policyDefinitions/example}
  - {ending: policy_assignment_id, text: /subscriptions/12345678-1234-4234-8234-123456789012/providers/Microsoft.Authorization/policyAssignments/example}
  - {ending: key_vault_certificate_id, text: "https://example.vault.azure.net/certificates/example/0123456789abcdef0123456789abcdef"}
  - {ending: scope|scope_id|resource_group_id, text: GROUP}
  - {ending: subnet_id, text: GROUP/providers/Microsoft.Network/virtualNetworks/example/subnets/example}
  - {ending: resource_id|storage_account_id, text: GROUP/providers/Microsoft.Storage/storageAccounts/example}
  - {ending: synapse_workspace_id, text: GROUP/providers/Microsoft.Synapse/workspaces/example}
  - {ending: sql_pool_id, text: GROUP/providers/Microsoft.Synapse/workspaces/example/sqlPools/example}
  - {ending: iothub_id, text: GROUP/providers/Microsoft.Devices/iotHubs/example}
  - {ending: frontdoor_profile_id, text: GROUP/providers/Microsoft.Cdn/profiles/example}
  - {ending: managed_instance_id, text: GROUP/providers/Microsoft.Sql/managedInstances/example}
  - {ending: 'mssql_\w+\.server_id', text: GROUP/providers/Microsoft.Sql/servers/example}
  - {ending: spring_cloud_service_id, text: GROUP/providers/Microsoft.AppPlatform/spring/example}
  - {ending: spring_cloud_app_id, text: GROUP/providers/Microsoft.AppPlatform/spring/example/apps/example}
  - {ending: (tenant|object|principal|client|subscription|application|app)_id, text: 12345678-1234-4234-8234-123456789012}
  - {ending: location, text: westeurope}
  - {ending: duration|interval, text: P1D}

google:
  - {ending: member, text: "user:someone@example.com"}
  - {ending: role, text: roles/viewer}
  - {ending: policy_data, text: '{"bindings":[{"role":"roles/viewer","members":["user:someone@example.com"]}]}'}
  - {ending: service_account_id, text: projects/example-project/serviceAccounts/example@example-project.iam.gserviceaccount.com}
  - {ending: service_account|service_account_email, text: example@example-project.iam.gserviceaccount.com}
  - {ending: project|project_id, text: example-project}
  - {ending: region|location, text: us-central1}
  - {ending: time_zone, text: UTC}
  - {ending: zone, text: us-central1-a}
  - {ending: machine_type, text: e2-medium}
  - {ending: network|subnetwork, text: default}

any:
  - {ending: timeouts\.\w+, text: 30m}
  - {ending: ipv6_cidr|ipv6_cidr_block, text: "2001:db8::/56"}
  - {ending: cidr|cidr_block|cidr_range|address_space|address_prefix, text: 10.0.0.0/16}
  - {ending: email|email_address, text: someone@example.com}
  - {ending: ip|ip_address|ipv4_address, text: 10.0.0.4}
  - {ending: url|uri, text: "https://example.com/path"}
  - {ending: domain|domain_name|hostname|host_name|fqdn, text: example.com}
  - {ending: json|content|body|definition|document, text: '{"key":"value"}'}
  - {ending: date|date_time|timestamp|start_time|end_time, text: "2030-01-01T00:00:00Z"}
  - {ending: time_zone|timezone, text: UTC}
  - {ending: uuid|guid, text: 12345678-1234-4234-8234-123456789012}
  - {ending: base64, text: ZXhhbXBsZQ==}
  - {ending: version, text: "1.0"}
  - {ending: description, text: An example}
  - {ending: name, text: example}
  - {ending: port, number: 443}
  - {ending: days, number: 30}
  - {ending: seconds, number: 60}
  - {ending: gb|gib, number: 100}
  - {ending: priority, number: 100}
  - {ending: asn, number: 64512}
