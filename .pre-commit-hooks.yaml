- id: formwork
  name: formwork check
  description: Checks Terraform folders and Pulumi YAML programs. It needs formwork on PATH.
  language: system
  entry: formwork check --recursive
  # A changed file is no unit to check: Terraform reads its whole folder, and a change to a module,
  # a variables file or a rule file decides about folders in which nothing changed.
  pass_filenames: false
  files: '\.((tf|tofu|tfvars)(\.json)?|ya?ml)$|(^|/)(Main\.json|\.terraform\.lock\.hcl)$'
