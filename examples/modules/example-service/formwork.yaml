formworkForm: 1

# Downloads hold this example at that path. A team names its registry here, and adds `version: 2.1.0`.
source: ./modules/example-service
name: ${var.name}
file: service-${var.name}.tf
propose: {github: "https://github.com/example/infrastructure", branch: main}

sections:
  - title: Service
    fields:
      - {input: name, title: Service name, help: "Lower-case letters, digits and hyphens, such as orders."}
      - input: stage
        title: Environment
        help: Production has more settings, and stricter rules.
        choices: {dev: Development, staging: Staging, prod: Production}
      - image
  - title: Location
    fields:
      - project_id
      - {input: region, suggest: [us-central1, europe-west1, asia-northeast1]}
      - subnetwork
  - title: Capacity
    fields:
      - input: scaling.min_instances
        title: Minimum instances
        help: These keep running while there are no requests.
        when: var.stage == "prod"
      - {input: scaling.max_instances, title: Maximum instances, help: The service grows to this many under load.}
      - {input: deletion_protection, when: var.stage == "prod"}

hidden: [labels]
fixed: {egress: PRIVATE_RANGES_ONLY}

presets:
  small: {stage: dev, scaling.max_instances: 2}
  production:
    stage: prod
    scaling: {min_instances: 2, max_instances: 10}
    deletion_protection: true

rules:
  - at: scaling.min_instances
    when: {field: $.stage, is: [prod]}
    range: {min: 2}
    message: Production needs at least two instances.
