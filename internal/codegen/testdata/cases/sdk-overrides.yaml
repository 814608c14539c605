name: sdk-overrides
runtime: yaml
description: Package and module names that the schema overrides, at a major version above 1.
resources:
  account:
    type: acme-cloud:Account
    properties:
      name: main
      contact:
        emailAddress: ops@example.com
  firewall:
    type: acme-cloud:net.acme.io/firewall:Firewall
    properties:
      accountName: ${account.name}
      rules:
        - fromPort: 443
          protocol: tcp
          cidrBlocks:
            - 10.0.0.0/8
outputs:
  port: ${firewall.rules[0].fromPort}
