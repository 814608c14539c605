apiVersion: blueprints.cloud.google.com/v1alpha1
kind: BlueprintMetadata
metadata:
  name: example-network-display
spec:
  info:
    title: A Google Cloud VPC network with one subnetwork.
  ui:
    input:
      sections:
        - name: traffic
          title: Traffic
      variables:
        project_id:
          name: project_id
          title: Project ID
        cidr:
          name: cidr
          title: Address range
          section: traffic
        routing_mode:
          name: routing_mode
          title: Routing mode
          section: traffic
          enumValueLabels:
            - label: Regional
              value: REGIONAL
            - label: Global
              value: GLOBAL
        flow_logs:
          name: flow_logs
          title: Flow logs
          section: traffic
