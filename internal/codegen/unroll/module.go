package unroll

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/check"
	"formwork/internal/expr"
	"formwork/internal/history"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// module is the project itself, or one instance of a call.
type module struct {
	*unroller
	info    *check.Info
	scope   *model.Scope
	history *history.History
	// call is nil for the project itself.
	call *instance
	// named holds what each variable, local and output comes to, and repeated each resource's instances, by the text of its path.
	named    map[string]*outcome
	repeated map[string]*repetition
	isPlain  map[string]bool
}

// outcome is the value of a variable, a local or an output, with what was taken for granted to get it.
type outcome struct {
	value cty.Value
	at    *assumptions
}

func (u *unroller) newModule(info *check.Info, call *instance) *module {
	if call != nil {
		added := maps.Clone(info.Scope.Schemas.ByType)
		maps.DeleteFunc(added, func(key string, _ *model.Schema) bool { return u.schemas.ByType[key] != nil })
		maps.Copy(u.schemas.ByType, added)
	}
	return &module{
		unroller: u, info: info, scope: info.Scope, history: info.History(), call: call,
		named: map[string]*outcome{}, repeated: map[string]*repetition{}, isPlain: map[string]bool{},
	}
}

// outermost returns the project's own call that leads to the module.
func (m *module) outermost() model.Path {
	if caller := m.call.module; caller.call != nil {
		return caller.outermost()
	}
	return m.call.item
}

// location returns a key for the chain of calls that leads to the module. All instances of those calls share it.
func (m *module) location() string {
	if m.call == nil {
		return ""
	}
	return m.call.module.location() + m.call.item.String() + "/"
}

// report takes a diagnostic about the module's own project. Inside a call it is shown at that call.
func (m *module) report(d model.Diagnostic) {
	if called := m.info.Module; m.call != nil {
		at := called.Locate(d.Path)
		at.File = path.Join(called.Folder, at.File)
		if d = d.After(fmt.Sprintf("In %s:%d, %s: ", at.File, at.Line, m.scope.Project.Place(d.Path))); called.Folder != "" {
			d.At = &at
		}
		d.Path = m.outermost()
	}
	if key := [2]string{d.Path.String(), d.Message}; !m.reported[key] {
		m.reported[key] = true
		m.Diagnostics = append(m.Diagnostics, d)
	}
}

// once works out a named value at most once, and notes that the frame's expression reads it.
func (f *frame) once(m *module, path model.Path, key string, work func(*frame) (cty.Value, error)) cty.Value {
	if m.named[key] == nil {
		if m.chain >= maxChain {
			return refuse(expr.TooCostly)
		}
		o := &outcome{value: refuse("it depends on itself"), at: &assumptions{module: m, path: path}}
		m.named[key] = o
		m.chain++
		o.value = m.paidFor(orRefusal(work(&frame{module: m, at: o.at})))
		m.chain--
	}
	f.at.use(m.named[key].at)
	return m.named[key].value
}

// item returns what a reference to a variable, a local, a resource or a called module's output gives.
func (f *frame) item(m *module, item model.Path) cty.Value {
	if item.InResource() {
		return m.repetitionOf(item).together()
	} else if item.InVariable() && m.call == nil {
		return m.variable(item)
	}
	return f.once(m, model.ValuePath(item), item.String(), func(inner *frame) (cty.Value, error) {
		if item.InVariable() {
			return inner.argument(item)
		}
		return inner.entered(m.scope.Project.ValueAt(model.ValuePath(item)))
	})
}

// variable returns the leaf for a variable of the root module.
func (m *module) variable(item model.Path) cty.Value {
	declared, address := m.scope.Project.VariableAt(item), m.scope.Address(item).String()
	inForce, _ := m.info.Variable(item)
	l := &leaf{restsOn: []string{address}, gap: inForce.Gap}
	if l.known, _ = inForce.Value.UnmarkDeep(); m.isSecret(item) {
		l.known, l.gap = cty.UnknownVal(l.known.Type()), expr.Gap(address+" may hold a secret")
		l.isSecret = declared.Secret
	}
	if m.isPlainItem(item) {
		l.spelling = model.NewReference(model.Path{m.scope.Handle(item)})
		if !l.known.IsKnown() && (declared.IsBuiltIn() || declared.Default.IsSet()) {
			l.known = cty.UnknownVal(typeOf(declared.ValueType(), false))
		}
	} else {
		l.lacking = "variables of this type"
	}
	return l.value()
}

// isSecret reports whether a variable's value must stay out of the code. A default that only looks like a secret does not count, since it is in the code already.
func (m *module) isSecret(variable model.Path) bool {
	declared := m.scope.Project.VariableAt(variable)
	return declared.Secret || tfconfig.IsEphemeral(declared) || m.info.Secrets().IsGivenSecret(variable)
}

// isUnset reports whether an item is a variable that is null, which YAML can say only for a whole field.
func (m *module) isUnset(item model.Path) bool {
	if !item.InVariable() || m.isSecret(item) {
		return false
	}
	inForce, _ := m.info.Variable(item)
	return inForce.Value.IsNull()
}

// argument returns what the call gives a module's variable, or else its default.
func (f *frame) argument(item model.Path) (cty.Value, error) {
	declared, call := f.scope.Project.VariableAt(item), f.call
	if declared.IsBuiltIn() {
		return f.workspaceName(), nil
	}
	// A value that is fixed to fit the type is fixed where the call gives it.
	caller := &frame{module: call.module, at: &assumptions{module: call.module, path: model.ValuePath(call.item).Key(declared.Name)}}
	f.at.use(caller.at)
	v := cty.NullVal(cty.DynamicPseudoType)
	given := call.declared.Inputs.Field(declared.Name)
	if given.IsSet() {
		v = caller.input(call, declared.Name)
	}
	takesDefault := !given.IsSet() || v.IsNull() && tfconfig.RefusesNull(declared)
	if declared.Secret && f.info.Module.IsFromCatalog && (takesDefault && !declared.Default.Is(model.Unset, model.Null) || tfconfig.TypeMayHoldDefaults(declared)) {
		return refuse(expr.Gap("var." + declared.Name + " is a secret, and Formwork writes no default of one from the catalog into code")), nil
	} else if takesDefault {
		if !declared.Default.IsSet() {
			return refuse(expr.Gap("the call gives var." + declared.Name + " no value")), nil
		}
		v = orRefusal(f.entered(declared.Default))
	}
	_, to := f.info.Variable(item)
	v, err := caller.constrained(v, to)
	if err != nil || !declared.Secret || v.IsNull() {
		return v, err
	}
	return caller.sensitive([]cty.Value{v})
}

// workspaceName is `terraform.workspace`, for which Pulumi has the stack's name.
func (m *module) workspaceName() cty.Value {
	root := m
	for root.call != nil {
		root = root.call.module
	}
	if i := slices.IndexFunc(root.scope.Project.Variables, func(v model.Variable) bool { return v.Type == model.StackName }); i >= 0 {
		return root.variable(model.ItemPath(model.VariablesKey, i))
	}
	if m.workspace == nil {
		m.workspace = &model.Variable{ID: model.NewItemID(), Name: "workspace", Type: model.StackName}
		for root.scope.Named(m.workspace.Name) != nil {
			m.workspace.Name = "current_" + m.workspace.Name
		}
	}
	spelling := model.NewReference(model.Path{{Key: m.workspace.Name, Item: m.workspace.ID}})
	return (&leaf{spelling: spelling, known: cty.UnknownVal(cty.String), gap: "the workspace is known only at deployment"}).value()
}

// folder is `path.module`.
func (m *module) folder() cty.Value {
	if m.call == nil {
		return cty.StringVal(".")
	} else if m.info.Module.Folder == "" {
		return refuse("it reads the folder of a module that is not in the project's own")
	}
	return cty.StringVal(m.info.Module.Folder)
}

// isPlainItem reports whether one of the project's own items is in the new project under its name, so that references to it can stay.
func (m *module) isPlainItem(item model.Path) bool {
	key := item.String()
	if isPlain, isKnown := m.isPlain[key]; isKnown || m.call != nil {
		return isPlain
	}
	m.isPlain[key] = true // the validator reports a circle
	switch project, i := m.scope.Project, item.ItemIndex(); item.Section() {
	case model.VariablesKey:
		m.isPlain[key] = canDeclare(&project.Variables[i])
	case model.LocalsKey:
		m.isPlain[key] = m.isPlainValue(project.Locals[i].Value)
	default:
		m.isPlain[key] = m.staysAsItIs(item) || project.Resources[i].RepeatedBy() == "" && !project.Resources[i].IsModule()
	}
	return m.isPlain[key]
}

// canDeclare reports whether YAML's configuration can have the variable. The runtime refuses an empty list as a default.
func canDeclare(v *model.Variable) bool {
	return !isOnlyTerraforms(v) && (!v.Default.Is(model.List) || v.Default.Len() > 0)
}

// isOnlyTerraforms reports whether YAML's configuration lacks a variable's type, or cannot hold its value.
func isOnlyTerraforms(v *model.Variable) bool {
	return v.Type == model.OtherType || v.Value.IsHCL() || v.Value.Is(model.Null) && !v.Default.Is(model.Unset, model.Null)
}

// isPlainValue reports whether YAML can spell a value just as the project holds it.
func (m *module) isPlainValue(v *model.Value) bool {
	isPlain := true
	v.Walk(func(inner *model.Value) {
		if inner.Is(model.Reference) {
			item := m.scope.ItemOf(inner.Target)
			isPlain = isPlain && (item == nil || m.isPlainItem(item) && !m.isUnset(item))
		}
		isPlain = isPlain && !inner.IsHCL() && !inner.IsRepeatedBlock() && (m.call == nil || !inner.Is(model.Call, model.Reference)) && !m.spellsOtherwise(inner)
	})
	return isPlain
}

// deploysNothing lists the kept blocks of a module that only describe or check it.
var deploysNothing = []string{"check", "terraform", model.KeptValues}

// reportKept names the blocks of a called module that are no items of its project.
func (m *module) reportKept() {
	for _, kept := range m.scope.Project.Kept {
		word, _, _ := strings.Cut(kept.Key, ".")
		switch refusal, isHistory := history.Refusal(kept); {
		case m.history.Holds(kept), slices.Contains(deploysNothing, word):
		case isHistory:
			m.report(refusal)
		default:
			m.report(model.LeftOutf(model.Path{}.Key(model.KeptKey).Key(kept.Key), "This is left out of this code, because Formwork can only write it back as hcl."))
		}
	}
}

func (m *module) schemaOf(resource *model.Resource) *model.Schema {
	return cmp.Or(m.scope.Schemas.For(resource), noSchema)
}
