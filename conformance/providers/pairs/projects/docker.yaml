name: containers
resources:
  net:
    type: docker_network
    properties:
      name: backend
      ipam_config: [{subnet: 10.8.0.0/24}]
  data:
    type: docker_volume
    properties: {name: data, driver_opts: {mount_type: tmpfs}}
  image:
    type: docker_image
    properties: {name: "nginx:1.27", keep_locally: true}
  web:
    type: docker_container
    properties:
      name: web
      image: ${image.image_id}
      env: ["NETWORK=${net.name}"]
      ports: [{internal: 80, external: 8080}, {internal: 443}]
      volumes: [{volume_name: "${data.name}", container_path: /data}]
      networks_advanced: [{name: "${net.id}"}]
      capabilities: {add: [NET_ADMIN]}
      healthcheck: {test: [CMD, "true"], start_period: 5s}
outputs:
  address: ${web.network_data[0].ip_address}
  period: ${web.healthcheck.start_period}
