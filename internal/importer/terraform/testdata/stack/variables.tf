variable "region" {
  default = "eu-west-1"
}

variable "name" {
  type        = string
  description = "What the stack is called."

  validation {
    condition     = length(var.name) > 2
    error_message = "Too short."
  }
}

variable "image" {}

variable "disk" {
  type    = number
  default = 20
}

variable "ports" {
  type    = list(number)
  default = [80, 443]
}

variable "tags" {
  type    = map(string)
  default = {}
}

output "volume" {
  description = "The root volume."
  value       = aws_instance.web.root_block_device[0].volume_id
}

output "address" {
  value     = aws_instance.web.public_ip
  sensitive = true
}

output "subnets" {
  value = aws_subnet.main[*].id
}
