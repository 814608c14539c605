variable "project_id" {
  description = "The Google Cloud project that holds the service."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,28}[a-z0-9]$", var.project_id))
    error_message = "A project ID has 6 to 30 lower-case letters, digits and hyphens, and starts with a letter."
  }
}

variable "name" {
  description = "The service's name."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z]([a-z0-9-]{0,38}[a-z0-9])?$", var.name))
    error_message = "A name has up to 40 lower-case letters, digits and hyphens, starts with a letter and ends with no hyphen."
  }
}

variable "stage" {
  description = "The environment that the service belongs to, which it gets as a label."
  type        = string
  default     = "dev"
  nullable    = false

  validation {
    condition     = contains(["dev", "staging", "prod"], var.stage)
    error_message = "The stage is dev, staging or prod."
  }
}

variable "region" {
  description = "The region to run in, which must be the subnetwork's."
  type        = string
  default     = "us-central1"
  nullable    = false
}

variable "subnetwork" {
  description = "The subnetwork through which the service reaches private addresses."
  type        = string
  nullable    = false
}

variable "image" {
  description = "The container image to run."
  type        = string
  default     = "us-docker.pkg.dev/cloudrun/container/hello"
  nullable    = false
}

variable "environment" {
  description = "The container's environment variables."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "ingress" {
  description = "Where requests may come from."
  type        = string
  default     = "INGRESS_TRAFFIC_INTERNAL_ONLY"
  nullable    = false

  validation {
    condition     = contains(["INGRESS_TRAFFIC_ALL", "INGRESS_TRAFFIC_INTERNAL_ONLY", "INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER"], var.ingress)
    error_message = "The ingress is INGRESS_TRAFFIC_ALL, INGRESS_TRAFFIC_INTERNAL_ONLY or INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER."
  }
}

variable "scaling" {
  description = "How many instances may run."
  type = object({
    min_instances = optional(number, 0)
    max_instances = optional(number, 3)
  })
  default  = {}
  nullable = false

  validation {
    condition     = var.scaling.max_instances >= 1 && var.scaling.max_instances <= 100
    error_message = "The maximum is between 1 and 100 instances."
  }

  validation {
    condition     = var.scaling.min_instances <= var.scaling.max_instances
    error_message = "The minimum cannot be more than the maximum."
  }
}

variable "deletion_protection" {
  description = "Whether Terraform refuses to delete the service."
  type        = bool
  default     = false
  nullable    = false
}

variable "egress" {
  description = "Which outgoing traffic goes through the subnetwork."
  type        = string
  default     = "PRIVATE_RANGES_ONLY"
  nullable    = false

  validation {
    condition     = contains(["PRIVATE_RANGES_ONLY", "ALL_TRAFFIC"], var.egress)
    error_message = "The egress is PRIVATE_RANGES_ONLY or ALL_TRAFFIC."
  }
}

variable "labels" {
  description = "Further labels for the service."
  type        = map(string)
  default     = {}
  nullable    = false
}
