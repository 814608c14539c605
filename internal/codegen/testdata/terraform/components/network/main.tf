variable "owner" {
  description = "Who answers for the network."
  type        = string
}

variable "zones" {
  type    = list(string)
  default = ["a"]
}

variable "labels" {
  type    = map(string)
  default = {}
}

resource "random_pet" "subnet" {
  count   = length(var.zones)
  prefix  = "${var.owner}-${var.zones[count.index]}"
  keepers = merge(var.labels, { range = cidrsubnet("10.0.0.0/16", 8, count.index) })
}

output "names" {
  description = "One for each zone."
  value       = random_pet.subnet[*].id
}

output "first" {
  value = try(random_pet.subnet[0].id, "")
}

output "zone_count" {
  value = length(var.zones)
}
