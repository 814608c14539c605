name: lookups
runtime: yaml
description: Functions take inputs and outputs, and their results fill resources and other lookups.
variables:
  # Comments stay with lookups too.
  identity:
    fn::shapes:getIdentity: {}
  keys:
    fn::invoke:
      function: shapes:listKeys
  found:
    fn::invoke:
      function: shapes:getSource
      arguments:
        name: ${identity.accountId}-${source.text}
        maxCount: ${source.count}
        ratio: 1
        latest: false
        color: red
        zones: [a, "${source.id}"]
        tags: {myKey: value}
        filter: {name: state}
        filters:
          - {name: zone, values: [a, b]}
          - {name: "${source.text}", values: "${source.texts}"}
        label: {name: first}
  unused:
    fn::shapes:getSource: {name: spare}
  firewall:
    fn::acme-cloud:net.acme.io:getFirewall:
      filters:
        - {tagName: team, values: [core]}
  regionName:
    fn::invoke:
      function: acme-cloud:getRegion
      return: name
resources:
  source:
    type: shapes:Source
  reader:
    type: shapes:Scalars
    properties:
      text: ${found.hostName}:${found.port}
      count: ${found.port}
      ratio: ${found.status.port}
      texts: ${found.zones}
  other:
    type: shapes:Text
    properties:
      value: ${found.optionalText}
      values: ["${keys.keys[0]}", "${found.history[0].hostName}", "${firewall.filters[0].tagName}", "${regionName}"]
      labels: ${found.tags}
outputs:
  account: ${identity.accountId}
  firewallId: ${firewall.id}
