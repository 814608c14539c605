variable "stage" {
  type    = string
  default = "dev"
}

variable "queues" {
  description = "Each kind of job, with the seconds that it may take."
  type        = map(object({ timeout = number }))
  default = {
    email   = { timeout = 30 }
    invoice = { timeout = 300 }
  }
}
