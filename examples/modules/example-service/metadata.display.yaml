apiVersion: blueprints.cloud.google.com/v1alpha1
kind: BlueprintMetadata
metadata:
  name: example-service-display
spec:
  info:
    title: A Cloud Run service that reaches a private subnetwork.
  ui:
    input:
      sections:
        - name: container
          title: Container
        - name: traffic
          title: Traffic
      variables:
        project_id:
          name: project_id
          title: Project ID
        image:
          name: image
          title: Image
          section: container
        environment:
          name: environment
          title: Environment variables
          section: container
        ingress:
          name: ingress
          title: Ingress
          section: traffic
          enumValueLabels:
            - label: Anywhere
              value: INGRESS_TRAFFIC_ALL
            - label: Internal only
              value: INGRESS_TRAFFIC_INTERNAL_ONLY
            - label: Internal and load balancers
              value: INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER
        scaling:
          name: scaling
          title: Scaling
          section: traffic
        deletion_protection:
          name: deletion_protection
          title: Deletion protection
          invisible: true
