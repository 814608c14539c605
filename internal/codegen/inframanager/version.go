package inframanager

import (
	"slices"

	"github.com/hashicorp/go-version"

	"formwork/internal/english"
	"formwork/internal/model"
)

const (
	versionSetting = "tfVersionConstraint"
	defaultVersion = "1.5.7"
	paidVersion    = "1.16.5"
	paidNote       = "Versions after " + defaultVersion + " cost money, and a deployment cannot go back to an older one."
)

// offeredVersions are the releases of Terraform that the service runs, oldest first.
var offeredVersions = []string{"1.3.10", "1.4.7", defaultVersion, paidVersion}

// requirement is a range of Terraform's versions that some code needs.
type requirement struct {
	versions version.Constraints
	// reason completes "because".
	reason string
}

func allows(versions version.Constraints, release string) bool {
	return versions.Check(version.Must(version.NewVersion(release)))
}

// checkVersion holds the Terraform that the deployment runs to what the service offers and the code needs.
// Of several that the constraint allows, it assumes the newest.
func (d *deployment) checkVersion(needs []requirement) {
	path, running := d.path.Key(versionSetting), defaultVersion
	fitting := slices.DeleteFunc(slices.Clone(offeredVersions), func(release string) bool {
		return slices.ContainsFunc(needs, func(need requirement) bool { return !allows(need.versions, release) })
	})
	if setting := d.settings.Field(versionSetting).Literal(); setting != "" {
		asked, err := version.NewConstraint(setting)
		if err != nil {
			return // the rule file reports it
		}
		allowed := slices.DeleteFunc(slices.Clone(offeredVersions), func(release string) bool { return !allows(asked, release) })
		if len(allowed) == 0 {
			free := offeredVersions[:len(offeredVersions)-1]
			d.report(withVersionAdvice(model.Errorf(path, "Infrastructure Manager has no such Terraform. It offers %s, and the paid %s.", english.Series(free, "and"), paidVersion), fitting))
			return
		}
		running = allowed[len(allowed)-1]
	}
	if unmet := slices.IndexFunc(needs, func(need requirement) bool { return !allows(need.versions, running) }); unmet >= 0 {
		d.report(withVersionAdvice(model.Errorf(path, "The deployment runs Terraform %s, but %s.", running, needs[unmet].reason), fitting))
	} else if running == paidVersion {
		d.report(model.Warningf(path, paidNote))
	}
}

// withVersionAdvice names the newest free version that fits the code, or else the paid one.
func withVersionAdvice(problem model.Diagnostic, fitting []string) model.Diagnostic {
	if len(fitting) == 0 {
		problem.Message += " No version that Infrastructure Manager offers fits all of this code."
		return problem
	}
	best := fitting[len(fitting)-1]
	if best == paidVersion && len(fitting) > 1 {
		best = fitting[len(fitting)-2]
	}
	problem.Message += " Ask for =" + best + "."
	label := "Use =" + best
	if best == paidVersion {
		problem.Message += " " + paidNote
		label = "Use the paid =" + best
	}
	return problem.WithFix(label, model.NewString("="+best))
}
