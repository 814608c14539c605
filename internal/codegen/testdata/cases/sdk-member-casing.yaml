name: sdk-member-casing
runtime: yaml
description: Members with acronyms and digits, which each SDK splits in its own way.
resources:
  casing:
    type: names:Casing
    properties:
      ipv4Address: ipv4Address value
      enableIPv6: enableIPv6 value
      podCIDRs: podCIDRs value
      s3Bucket: s3Bucket value
      sha256Hash: sha256Hash value
      URL: URL value
      snake_case: snake_case value
      x509: x509 value
      oAuth2Scopes: oAuth2Scopes value
      nested:
        ipv4Address: ipv4Address value
        enableIPv6: enableIPv6 value
        podCIDRs: podCIDRs value
        s3Bucket: s3Bucket value
        sha256Hash: sha256Hash value
        URL: URL value
        snake_case: snake_case value
        x509: x509 value
        oAuth2Scopes: oAuth2Scopes value
outputs:
  top: ${casing.podCIDRs}
  nested: ${casing.nested.enableIPv6}
