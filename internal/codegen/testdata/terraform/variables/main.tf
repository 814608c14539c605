variable "environment" {
  type    = string
  default = "dev"

  validation {
    condition     = contains(["dev", "prod"], var.environment)
    error_message = "The environment must be dev or prod, not ${var.environment}."
  }
}

variable "separator" {
  type    = string
  default = null
}

variable "ratio" {
  type    = number
  default = 0.00005
}

variable "services" {
  description = "What to run, by name."
  type = map(object({
    port     = number
    protocol = optional(string, "tcp")
    aliases  = optional(set(string))
  }))
  default = {
    web = { port = 80, aliases = ["www", "app"] }
    dns = { port = 53, protocol = "udp" }
  }
}

variable "anything" {
  type    = any
  default = { nested = [1, "two"] }
}

variable "token" {
  type      = string
  sensitive = true
  default   = "not-a-real-token"

  validation {
    condition     = can(regex("^[a-z-]+$", var.token))
    error_message = "The token has only small letters and dashes."
  }
}

resource "random_pet" "service" {
  for_each  = var.services
  prefix    = format("%s-%03d", each.value.protocol, each.value.port)
  separator = var.separator
  keepers   = { environment = var.environment, separator = var.separator, token = sha256(var.token) }
}

output "services" {
  value = jsonencode(var.services)
}

output "ratio" {
  value = "${var.ratio} and ${var.ratio * 2}"
}

output "nested" {
  value = try(var.anything.nested[1], "none")
}
