output "url" {
  description = "The address at which the service answers."
  value       = google_cloud_run_v2_service.this.uri
}
