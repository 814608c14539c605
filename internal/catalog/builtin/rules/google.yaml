# What the provider checks without saying how, so that probing cannot read it.
formworkRules: 1
rules:
  google_*_iam_member:
    - at: member
      pattern: &principal '.:.|project(Owners|Readers|Writers)|allUsers|allAuthenticatedUsers'
      message: &advice Must be a principal with its kind in front, such as user:name@example.com, or else allUsers or allAuthenticatedUsers.
      example: user:name@example.com
  google_*_iam_binding:
    - at: members[*]
      pattern: *principal
      message: *advice
      example: user:name@example.com
