package model

import "strings"

// TerraformBackend is the kind of the types that say where Terraform keeps its state.
const TerraformBackend TerraformKind = "backend"

// BackendPrefix starts the type of a state backend, as in `backend.s3`.
const BackendPrefix = string(TerraformBackend) + "."

// CloudBackend is the one backend that Terraform writes as a block of its own name.
const CloudBackend = "cloud"

// IsBackend reports whether the resource says where Terraform keeps its state.
func (r *Resource) IsBackend() bool { return strings.HasPrefix(r.Type, BackendPrefix) }

// IsSetup reports whether the resource is a deployment's settings or a state backend. Neither is deployed, and nothing can refer to them.
func (r *Resource) IsSetup() bool { return r.IsDeployment() || r.IsBackend() }

// Backends lists the paths of the project's state backends: first those that are kept as source text, then those that are items.
func (p *Project) Backends() []Path {
	var paths []Path
	for _, entry := range p.Kept {
		if words := strings.Split(entry.Key, "."); len(words) > 1 && words[0] == "terraform" && (words[1] == string(TerraformBackend) || words[1] == CloudBackend) {
			paths = append(paths, Path{}.Key(KeptKey).Key(entry.Key))
		}
	}
	for i := range p.Resources {
		if p.Resources[i].IsBackend() {
			paths = append(paths, ItemPath(ResourcesKey, i))
		}
	}
	return paths
}
