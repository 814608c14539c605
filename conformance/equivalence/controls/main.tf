variable "token" {
  type      = string
  sensitive = true
}

variable "size" {
  type    = number
  default = 3
}

provider "tls" {
  proxy {
    url = "http://127.0.0.1:3128"
  }
}

resource "random_pet" "first" {
  length = var.size
  prefix = "web"
}

resource "random_pet" "second" {
  length = 2
}

resource "random_string" "first" {
  length = 12
}

resource "random_shuffle" "zones" {
  input      = ["a", "b"]
  seed       = random_pet.first.prefix
  depends_on = [random_string.first]
}

resource "null_resource" "marker" {
  triggers = {
    names = "${random_pet.first.id} ${random_pet.second.id}"
    token = var.token
  }
}

# In Java this lookup's result is a secret, and would hide the token in one map with it.
resource "null_resource" "key" {
  triggers = { key = data.tls_public_key.first.public_key_openssh }
}

data "tls_public_key" "first" {
  private_key_pem = "first key"
}

data "tls_public_key" "second" {
  private_key_pem = "second key"
}

output "algorithm" {
  value = data.tls_public_key.second.algorithm
}

output "pet" {
  value     = random_pet.second.id
  sensitive = true # pet
}
