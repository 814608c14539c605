name: options
runtime: yaml
description: Every option, and resources that are only read.
configuration:
  accountId: {type: String}
resources:
  guarded:
    type: shapes:Structures
    options:
      dependsOn: ["${first}", "${component}"]
      protect: true
      ignoreChanges: [cache.maxAge, 'labels["cost centre"]']
      deleteBeforeReplace: true
  first:
    type: shapes:Source
    name: the first
  adopted:
    type: shapes:Text
    properties:
      value: kept
    options:
      protect: false
      deleteBeforeReplace: false
      ignoreChanges: ["*"]
      import: ids/"a" $${b}
  component:
    type: shapes:Plain
    properties:
      text: part
    options:
      dependsOn: ["${first}"]
      protect: true
  existing:
    type: shapes:Source
    get: {id: source-1}
  account:
    type: acme-cloud:Account
    get:
      id: ${accountId}
    options:
      dependsOn: ["${existing}"]
  firewall:
    type: acme-cloud:net.acme.io:Firewall
    get:
      id: ${first.id}/firewall
outputs:
  text: ${existing.text}
  accountName: ${account.name}
  firewallId: ${firewall.id}
