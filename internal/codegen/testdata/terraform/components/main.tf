resource "random_pet" "owner" {}

module "front" {
  source = "./network"
  owner  = random_pet.owner.id
  zones  = ["a", "b"]
}

module "back" {
  source   = "./network"
  for_each = toset(["blue", "green"])
  owner    = each.key
  labels   = { colour = each.key }
}

output "front" {
  value = module.front.names
}

output "back" {
  value = { for colour, network in module.back : colour => network.first }
}

output "zones" {
  value = module.front.zone_count
}
