variable "project_id" {
  description = "The Google Cloud project that holds the network."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,28}[a-z0-9]$", var.project_id))
    error_message = "A project ID has 6 to 30 lower-case letters, digits and hyphens, and starts with a letter."
  }
}

variable "name" {
  description = "The network's name."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z]([a-z0-9-]{0,38}[a-z0-9])?$", var.name))
    error_message = "A name has up to 40 lower-case letters, digits and hyphens, starts with a letter and ends with no hyphen."
  }
}

variable "region" {
  description = "The region of the subnetwork."
  type        = string
  default     = "us-central1"
  nullable    = false
}

variable "cidr" {
  description = "The subnetwork's range of addresses."
  type        = string
  default     = "10.10.0.0/24"
  nullable    = false

  validation {
    condition     = can(cidrnetmask(var.cidr))
    error_message = "Write an IPv4 range, such as 10.10.0.0/24."
  }
}

variable "routing_mode" {
  description = "Whether routers learn the routes of their own region, or of all regions."
  type        = string
  default     = "REGIONAL"
  nullable    = false

  validation {
    condition     = contains(["REGIONAL", "GLOBAL"], var.routing_mode)
    error_message = "The routing mode is REGIONAL or GLOBAL."
  }
}

variable "flow_logs" {
  description = "Set this to log a sample of the subnetwork's connections."
  type = object({
    sampling = optional(number, 0.5)
    interval = optional(string, "INTERVAL_5_SEC")
  })
  default = null

  validation {
    condition     = var.flow_logs == null ? true : var.flow_logs.sampling >= 0 && var.flow_logs.sampling <= 1
    error_message = "The sampling is between 0 and 1."
  }

  validation {
    condition     = var.flow_logs == null ? true : contains(["INTERVAL_5_SEC", "INTERVAL_1_MIN", "INTERVAL_15_MIN"], var.flow_logs.interval)
    error_message = "The interval is INTERVAL_5_SEC, INTERVAL_1_MIN or INTERVAL_15_MIN."
  }
}
