package inframanager

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/hcl"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const inputsFile = "inputs.tfvars"

// textFlags pairs each of gcloud's flags with the path of the setting that it takes.
var textFlags = [][2]string{
	{"service-account", "serviceAccount"},
	{"gcs-source", "source.gcsSource"},
	{"git-source-repo", "source.gitSource.repo"},
	{"git-source-directory", "source.gitSource.directory"},
	{"git-source-ref", "source.gitSource.ref"},
	{"tf-version-constraint", "tfVersionConstraint"},
	{"worker-pool", "workerPool"},
	{"artifacts-gcs-bucket", "artifactsGcsBucket"},
	{"quota-validation", "quotaValidation"},
	{"provider-source", "providerConfig.sourceType"},
}

// gcloudCall collects the arguments of `gcloud infra-manager deployments apply`.
type gcloudCall struct {
	way
	words []string
}

func (g *gcloudCall) flag(name, value string) {
	if strings.ContainsRune(value, 0) {
		g.refuse("no command can hold the NUL character in --" + name)
	}
	g.words = append(g.words, "--"+name+"="+shellescape.Quote(value))
}

func (g *gcloudCall) refuse(reason string) {
	g.obstacle = cmp.Or(g.obstacle, "gcloud would not deploy this as it is: "+reason+".")
}

func (d *deployment) withGcloud() way {
	g := &gcloudCall{words: []string{"gcloud infra-manager deployments apply", d.address("projects/{P}/locations/{L}/deployments/{ID}")}}
	g.commands, g.obstacle = d.upload()
	settings := d.settings.With(model.Path{}.Key(blueprint.SourceSetting), d.source)
	for _, pair := range textFlags {
		path, _ := model.ParsePath(pair[1]) // the table holds only paths
		if v := settings.At(path); v.IsScalar() {
			g.flag(pair[0], v.Text)
		}
	}
	if !d.source.IsSet() {
		g.flag("local-source", d.folder)
	}
	if settings.Field("importExistingResources").Literal() == "true" {
		g.words = append(g.words, "--import-existing-resources")
	}
	for _, name := range []string{"labels", "annotations"} {
		if v := settings.Field(name); v.Is(model.Map) && v.Len() > 0 && !g.pairs(name, v) {
			g.refuse("--" + name + " cannot spell one of these")
		}
	}
	g.inputs(d.inputs)
	if d.external.Len() > 0 {
		g.refuse("it has no flag for external values")
	}
	g.commands = append(g.commands, command(g.words...))
	if g.obstacle != "" {
		g.files = nil
	}
	return g.way
}

// inputs uses --input-values, which sends everything as text, or else a file, which gcloud reads
// with a parser of its own that changes some values.
func (g *gcloudCall) inputs(values *model.Value) {
	if values.Len() == 0 || g.pairs("input-values", values) {
		return
	}
	w := source.NewWriter("  ")
	for _, entry := range values.Entries {
		if !survivesInputsFile(model.NewMap(entry)) {
			g.refuse("neither --input-values nor --inputs-file is known to carry the value of " + entry.Key + " unchanged")
		}
		w.Line(entry.Key, " = ", hcl.Expression(entry.Value))
	}
	g.files = []source.File{formatted(w.File(inputsFile))}
	g.flag("inputs-file", inputsFile)
}

// pairs adds a flag in gcloud's KEY=VALUE notation, and reports whether that can hold the map.
func (g *gcloudCall) pairs(name string, values *model.Value) bool {
	var pairs []string
	for _, entry := range values.Entries {
		if !entry.Value.Is(model.String) || entry.Key == "" || strings.ContainsAny(entry.Key, "=^") {
			return false
		}
		pairs = append(pairs, entry.Key+"="+entry.Value.Text)
	}
	whole := strings.Join(pairs, "")
	for _, delimiter := range strings.Split(",;|~#@!:+*?", "") {
		if strings.Contains(whole, delimiter) {
			continue
		}
		list := strings.Join(pairs, delimiter)
		if delimiter != "," {
			list = "^" + delimiter + "^" + list
		}
		g.flag(name, list)
		return true
	}
	return false
}

// What python-hcl2 reads back as it was written: no escapes, no template marks, no signs or exponents, no odd keys.
var (
	plainText   = regexp.MustCompile(`^[ !#&-\[\]-~]*$`)
	plainNumber = regexp.MustCompile(`^[0-9]{1,15}(\.[0-9]+)?$`)
	plainKey    = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)
	keywords    = []string{"if", "in", "for", "for_each", "true", "false", "null"}
)

func survivesInputsFile(v *model.Value) bool {
	survives := true
	v.Walk(func(inner *model.Value) {
		switch inner.Kind {
		case model.String:
			survives = survives && plainText.MatchString(inner.Text)
		case model.Number:
			survives = survives && plainNumber.MatchString(inner.Text)
		case model.Unset, model.Null, model.Reference, model.Template, model.Call, model.Source:
			survives = false
		case model.Bool, model.List, model.Map:
		}
		survives = survives && !slices.ContainsFunc(inner.Entries, func(entry model.Entry) bool {
			return !plainKey.MatchString(entry.Key) || slices.Contains(keywords, entry.Key)
		})
	})
	return survives
}
