package funcs

type mark string

// Sensitive is the cty mark of a value that Terraform keeps out of sight.
const Sensitive mark = "sensitive"
