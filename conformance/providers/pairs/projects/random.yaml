name: randomness
resources:
  pet:
    type: random_pet
    properties: {length: 3}
  suffix:
    type: random_id
    properties: {byte_length: 4, keepers: {pet_name: "${pet.id}"}}
  zones:
    type: random_shuffle
    properties: {input: [a, b, "${suffix.b64_url}"], result_count: 2}
  password:
    type: random_password
    properties: {length: 20, min_special: 2, override_special: "!#"}
outputs:
  name: ${pet.id}-${suffix.hex}
  zone: ${zones.result[0]}
  password: ${password.result}
