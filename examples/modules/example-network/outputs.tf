output "network_id" {
  description = "The network, as projects/PROJECT/global/networks/NAME."
  value       = google_compute_network.this.id
}

output "subnetwork_id" {
  description = "The subnetwork, as projects/PROJECT/regions/REGION/subnetworks/NAME."
  value       = google_compute_subnetwork.this.id
}
