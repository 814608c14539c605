variable "enabled" {
  type    = bool
  default = true
}

variable "teams" {
  type    = set(string)
  default = ["pay", "core"]
}

variable "sizes" {
  type    = map(number)
  default = { small = 8, large = 24 }
}

# Every name starts with this.
locals {
  prefix = "app-${var.enabled ? "on" : "off"}"
  names  = [for team in var.teams : "${local.prefix}-${upper(team)}"]
  unused = bcrypt("never read")
}

resource "random_pet" "numbered" {
  count  = 3
  prefix = "${local.prefix}-${count.index + 1}"
  length = count.index % 2 + 1
}

resource "random_pet" "optional" {
  count   = var.enabled ? 1 : 0
  keepers = { first = random_pet.numbered[0].id }
}

resource "random_string" "by_team" {
  for_each = var.teams
  length   = 8
  keepers  = { team = each.key, pet = element(random_pet.numbered[*].id, length(each.value)) }
}

resource "random_password" "by_size" {
  for_each   = var.sizes
  length     = each.value
  depends_on = [random_pet.numbered]
}

resource "random_id" "chained" {
  for_each    = random_string.by_team
  byte_length = 4
  prefix      = "${each.key}-${each.value.result}"
}

resource "random_id" "late_values" {
  for_each    = { a = random_pet.numbered[1].id, b = "plain" }
  byte_length = 2
  prefix      = each.value
}

resource "random_shuffle" "all" {
  input = concat(random_pet.numbered[*].id, local.names)
}

resource "tls_private_key" "key" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "request" {
  private_key_pem = tls_private_key.key.private_key_pem
  dns_names       = [for name in local.names : "${lower(name)}.example.com"]

  dynamic "subject" {
    for_each = var.enabled ? ["Example"] : []
    content {
      organization = subject.value
    }
  }
}

output "optional" {
  value = try(random_pet.optional[0].id, null)
}

output "results" {
  value = { for team, text in random_string.by_team : team => text.result }
}

output "described" {
  value = [for i, pet in random_pet.numbered : "${i}: ${pet.id} of ${pet.length}"]
}

output "password" {
  value     = substr(random_password.by_size["small"].result, 0, 4)
  sensitive = true
}
