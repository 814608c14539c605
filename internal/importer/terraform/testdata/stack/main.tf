# A web server and its bucket.

terraform {
  required_version = ">= 1.6"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }

  backend "s3" {
    bucket = "state"
  }
}

provider "aws" {
  region = var.region
}

provider "aws" {
  alias  = "us"
  region = "us-east-1"
}

locals {
  name   = "${var.name}-web"
  tags   = { Team = "core", Name = local.name }
  zones  = slice(data.aws_availability_zones.all.names, 0, 2)
  script = <<-EOT
    #!/bin/sh
      echo "${local.name} costs $${PRICE}"
  EOT
}

data "aws_availability_zones" "all" {}

# The network.
// Both kinds of comment.
resource "aws_vpc" "main" {
  cidr_block           = "10.0.0.0/16"
  enable_dns_hostnames = "true"
  tags                 = local.tags
}

resource "aws_subnet" "main" {
  count = 2

  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  availability_zone = local.zones[count.index]
}

resource "aws_security_group" "web" {
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = var.ports
    content {
      from_port = ingress.value # the same port
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }

  egress {
    from_port   = 0
    to_port     = "0"
    protocol    = -1
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_instance" "web" {
  ami           = var.image
  instance_type = "t3.micro"
  subnet_id     = aws_subnet.main[0].id
  user_data     = local.script
  tags          = merge(var.tags, { Name = local.name })
  depends_on    = [aws_s3_bucket.assets]

  root_block_device {
    volume_size = var.disk
  }

  lifecycle {
    prevent_destroy      = true
    ignore_changes       = [ami, root_block_device[0].volume_size, tags["Last seen"]]
    replace_triggered_by = [aws_security_group.web]
  }
}

resource "aws_s3_bucket" "assets" {
  provider = aws.us
  bucket   = join("-", [var.name, "assets"])
}

import {
  to = aws_s3_bucket.assets
  id = "shop-assets"
}

resource "aws_s3_bucket_policy" "assets" {
  bucket = aws_s3_bucket.assets.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "${aws_s3_bucket.assets.arn}/*" }]
  })
}

resource "aws_s3_object" "index" {
  bucket  = aws_s3_bucket.assets.id
  key     = "${random_id.suffix.hex}/index.html"
  content = file("${path.module}/index.html")
}

# No schema describes this.
resource "random_id" "suffix" {
  keepers     = { name = local.name }
  byte_length = 4
}

module "dns" {
  source  = "terraform-aws-modules/route53/aws"
  version = "5.0.0"
  address = aws_instance.web.public_ip
}

moved {
  from = aws_vpc.old
  to   = aws_vpc.main
}
