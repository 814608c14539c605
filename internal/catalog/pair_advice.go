package catalog

import (
	"cmp"
	"fmt"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/pins"
)

// withoutProvider says how a Pulumi package that is in no pair can get HCL.
func withoutProvider(p *openPackage, bridge *pulumi.Bridge) string {
	if bridge.Provider == "" {
		return fmt.Sprintf("%s does not bridge a Terraform provider, so use a Pulumi target, or add the resource by hand.", p.Name)
	}
	source := cmp.Or(pins.LikelyProviderSource(p.Name), bridge.Source, "NAMESPACE/"+bridge.Provider)
	return fmt.Sprintf("Run `formwork add terraform:%s`, or use a Pulumi target.", source)
}

// withoutPartner says what may pair a resource of one side although both sides are in the catalog.
func (p *pair) withoutPartner(from *openPackage) string {
	metadata := ""
	if p.bridge.Tokens == nil {
		metadata = fmt.Sprintf("If only the names differ, run `formwork add %s` on that file from the package's repository. ", pulumi.MetadataFile)
	}
	if from == p.bridged {
		return fmt.Sprintf("Nothing in %[1]s %[2]s matches it. %[3]sIf another version has it, run `formwork add terraform:%[1]s@VERSION`. Otherwise use a Pulumi target.",
			p.provider.Source, p.provider.Version, metadata)
	}
	return fmt.Sprintf("Nothing in Pulumi's %[1]s %[2]s matches it. %[3]sIf the latest version has it, run `formwork add pulumi:%[1]s`. Otherwise use the target hcl.",
		p.bridged.Name, p.bridged.Version, metadata)
}
