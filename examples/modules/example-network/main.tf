resource "google_compute_network" "this" {
  project                 = var.project_id
  name                    = var.name
  routing_mode            = var.routing_mode
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "this" {
  project                  = var.project_id
  name                     = "${var.name}-${var.region}"
  region                   = var.region
  network                  = google_compute_network.this.id
  ip_cidr_range            = var.cidr
  private_ip_google_access = true

  dynamic "log_config" {
    for_each = var.flow_logs[*]

    content {
      flow_sampling        = log_config.value.sampling
      aggregation_interval = log_config.value.interval
    }
  }
}
