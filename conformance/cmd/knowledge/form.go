package main

import (
	"fmt"
	"slices"
	"strings"

	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
)

const (
	offered     = "Optional inputs that were set, among the first 12 offered"
	pickedSame  = "References whose output the picker has first"
	pickedEqual = "The same, or one that the field takes equally"
	warned      = "References with a wrong-output warning"
	firstOffers = 12
)

// countOffers opens a new form for each resource's type. The inputs that it shows from the start take their places among the 12.
func countOffers(scope *model.Scope, figures shares) {
	for _, resource := range scope.Project.Resources {
		schema := scope.Schemas.ByType[resource.SchemaKey()]
		if schema == nil || schema.TerraformKind != model.TerraformResource || !resource.Inputs.Is(model.Map) {
			continue
		}
		body := editor.New(editor.NewProject(schema), scope.Schemas, model.HCLSource).View().Body
		var names []string
		for _, f := range body.Children {
			if f.Control == editor.GroupControl {
				for _, option := range f.Options {
					names = append(names, option.Value)
				}
			} else if name := f.Path[strings.LastIndexByte(f.Path, '.')+1:]; !schema.Property(name).Required {
				names = append(names, name)
			}
		}
		for _, offer := range body.Offers {
			names = append(names, offer.Name)
		}
		for _, entry := range resource.Inputs.Entries {
			if property := schema.Property(entry.Key); property != nil && !property.Required {
				figures.count(offered, schema.Package.Name, slices.Contains(names[:min(len(names), firstOffers)], entry.Key))
			}
		}
	}
}

// countLinks opens the picker at each field or item that is one reference to a resource or a data source.
func countLinks(folder string, job *engine.Job, figures shares) {
	scope := job.Scope
	warnings := map[string]string{}
	for _, d := range job.Check() {
		if d.Severity == model.Warning && strings.HasPrefix(d.Message, "This takes ") && d.Fix != nil {
			warnings[d.Path.String()] = d.Message
		}
	}
	form := editor.New(scope.Project, scope.Schemas, model.HCLSource)
	for _, item := range scope.Project.Items(model.ResourcesKey) {
		resource := scope.ResourceAt(item)
		schema := scope.Schemas.ByType[resource.SchemaKey()]
		if schema == nil || schema.TerraformKind == "" {
			continue
		}
		eachReference(resource.Inputs, model.ValuePath(item), func(path, reference model.Path) {
			target, _ := scope.Resolve(reference)
			if target == nil || target.Schema == nil || target.Schema.TerraformKind == "" {
				return
			}
			first, provider := firstFrom(form, path, reference[0].Key), schema.Package.Name
			isEqual := first == reference.String()
			figures.count(pickedSame, provider, isEqual)
			if property := schema.PropertyAt(path.Field()); property != nil && model.LinkTo(property.Takes, target.Schema) >= 0 {
				equals := property.Takes[model.LinkTo(property.Takes, target.Schema)].Outputs
				isEqual = isEqual || slices.Contains(equals, reference[1:].String()) && slices.Contains(equals, strings.TrimPrefix(first, reference[0].Key+"."))
			}
			figures.count(pickedEqual, provider, isEqual)
			message, isWarned := warnings[path.String()]
			if figures.count(warned, provider, isWarned); isWarned {
				fmt.Printf("warned\t%s\t%s.%s\t%s\n", folder, resource.Type, path.Field(), message)
			}
			if *verbose && !isEqual {
				fmt.Printf("picked\t%s.%s\t%s\t%s\t%s\n", resource.Type, path.Field(), target.Schema.Type, reference[1:], strings.TrimPrefix(first, reference[0].Key+"."))
			}
		})
	}
}

func eachReference(v *model.Value, path model.Path, visit func(path, reference model.Path)) {
	switch {
	case v.Is(model.Reference):
		visit(path, v.Target)
	case v.Is(model.List):
		for i, item := range v.Items {
			eachReference(item, path.Index(i), visit)
		}
	case v.Is(model.Map):
		for _, entry := range v.Entries {
			eachReference(entry.Value, path.Key(entry.Key), visit)
		}
	}
}

// firstFrom returns the picker's first output of the item with that handle, or "".
func firstFrom(form *editor.Editor, path model.Path, handle string) string {
	path = asInForm(form, path)
	for _, event := range []editor.Event{{Action: editor.Reveal}, {Action: editor.OpenPicker}, {Action: editor.SearchPicker, Value: handle + "."}} {
		event.Path = path.String()
		form.Update(event)
	}
	for queue := form.View().Roots(); len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		if menu := queue[0].Menu; menu != nil {
			if i := slices.IndexFunc(menu.Items, func(item editor.MenuItem) bool { return strings.HasPrefix(item.Value, handle+".") }); i >= 0 {
				return menu.Items[i].Value
			}
		}
	}
	return ""
}

// asInForm gives a map's rows by position, as the form does.
func asInForm(form *editor.Editor, path model.Path) model.Path {
	path = slices.Clone(path)
	for end := 4; end <= len(path); end++ {
		form.Update(editor.Event{Action: editor.Reveal, Path: path[:end-1].String()})
		for queue := form.View().Roots(); len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
			if queue[0].Path == path[:end-1].String() && queue[0].Control == editor.MapControl {
				path[end-1] = model.Step{Index: form.Project().ValueAt(path[:end-1]).Position(path[end-1]), IsIndex: true}
			}
		}
	}
	return path
}
