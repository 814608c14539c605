provider "aws" {
  region = "eu-west-1"
}

# One queue for each kind of job.
resource "aws_sqs_queue" "jobs" {
  for_each = var.queues

  name                       = "${var.stage}-${each.key}"
  visibility_timeout_seconds = each.value.timeout
  message_retention_seconds  = 86400 # agreed with support

  tags = {
    Owner = "payments"
  }
}

resource "aws_s3_bucket" "reports" {
  bucket_prefix = "${var.stage}-reports-"
}

output "queue_urls" {
  value = { for kind, queue in aws_sqs_queue.jobs : kind => queue.url }
}
