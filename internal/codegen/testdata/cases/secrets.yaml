name: secrets
runtime: yaml
description: Secrets stay secret through inputs, text and outputs.
config:
  password:
    type: string
    secret: true
  pin:
    type: integer
    secret: true
resources:
  vault:
    type: shapes:Secrets
    properties:
      password: ${password}
      pin: ${pin}
      keys: ["${password}", literal]
      headers: {Authorization: "Bearer ${password}"}
      login: {user: admin, password: "${password}"}
      note: ${pin}:${password}
  reader:
    type: shapes:Text
    properties:
      value: ${vault.token}
      values: ["token ${vault.token}"]
      data: {key: "${password}"}
outputs:
  password: ${password}
  token: ${vault.token}
  url: https://admin:${password}@example.com
