package pulumi

// addGoNames records the names that the Go SDK changes because of other members of the package.
func (p *Package) addGoNames() {}
