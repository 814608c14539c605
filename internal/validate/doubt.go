package validate

import "formwork/internal/model"

// reportBySchema reports a problem that rests on the schemas of the items.
// If the project uses another version than such a schema describes, an error becomes a warning.
func (c *checker) reportBySchema(d model.Diagnostic, items ...model.Path) {
	for _, item := range items {
		if d.Severity != model.Error {
			break
		}
		// A team's rule for a module holds for all its versions.
		if doubt := c.info.Doubt(item); doubt != "" && (!d.IsTeams || !c.scope.ResourceAt(item).IsModule()) {
			d.Severity, d.Missing, d.Message = model.Warning, false, d.Message+" "+doubt
		}
	}
	c.reportCertain(d)
}
