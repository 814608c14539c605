package model

import (
	"strings"
)

// The target that deploys with Google's Infrastructure Manager, and the type of the resource that holds its settings.
const (
	InfraManager   = "infra-manager"
	DeploymentType = InfraManager + ":Deployment"
)

// IsDeployment reports whether the resource holds a deployment's settings, and so is not itself deployed.
func (r *Resource) IsDeployment() bool { return strings.HasPrefix(r.Type, InfraManager+":") }
