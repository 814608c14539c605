variable "team" {
  type    = string
  default = "blue"
}

variable "keys" {
  type    = list(string)
  default = ["id"]
}

locals {
  keys   = var.keys
  prefix = "jobs-${lower(var.team)}"
}

data "aws_caller_identity" "current" {}

resource "aws_sqs_queue" "counted" {
  count         = 2
  name          = "${local.prefix}-${count.index}"
  delay_seconds = var.team == "blue" ? 90 : 0
  tags          = { for key in local.keys : key => upper(key) }
}

resource "aws_dynamodb_table" "jobs" {
  name         = aws_sqs_queue.counted[0].name
  billing_mode = "PAY_PER_REQUEST"

  dynamic "attribute" {
    for_each = var.keys
    content {
      name = attribute.value
      type = "S"
    }
  }
}

output "table" {
  value = [aws_dynamodb_table.jobs.arn, data.aws_caller_identity.current.account_id]
}
