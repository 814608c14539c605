package csharp

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

var getterSuffixes = map[term.Kind]string{term.IntegerKind: "Int32", term.NumberKind: "Double", term.BooleanKind: "Boolean"}

func (e *emitter) configuration(variables []*program.Variable) layout.Doc {
	var lines []layout.Doc
	if scaffold.ReadsConfig(variables) {
		lines = append(lines, layout.Text("var config = new Config();"))
	}
	for _, variable := range variables {
		declaration := line("var "+e.name(variable.Binding)+" = ", e.variable(variable), ";")
		lines = append(lines, layout.Span(variable.Path, layout.Concat(layout.Comment("//", about(variable)), declaration)))
	}
	return stacked(lines)
}

// about returns what the person wrote about a variable.
func about(variable *program.Variable) string {
	return strings.Trim(variable.Comment+"\n"+variable.Description, "\n")
}

// config.GetInt32("replicas") ?? 3
func (e *emitter) variable(variable *program.Variable) code {
	if variable.BuiltIn != "" {
		return text(e.builtIn(variable.BuiltIn))
	}
	t, fallback := variable.Binding.Type, variable.Fallback
	if e.absent[variable.Binding] {
		return e.setting(variable.Name, t.WithNull(false), true)
	}
	setting := e.setting(variable.Name, t, fallback != nil || t.Nullable || variable.Optional)
	switch {
	case !t.Deferred && fallback != nil:
		return binary(setting, "??", e.own(fallback, targeted))
	case fallback != nil:
		return binary(setting, "??", call("Output.CreateSecret", e.own(fallback, exactly)))
	case t.Deferred && (t.Nullable || variable.Optional):
		return binary(setting, "??", call("Output.CreateSecret", e.nullOf(t.Now())))
	}
	return setting
}

// absentSecrets returns the secrets that may be unset and are only passed on, as all of a field.
// Each is then no output at all, which is the one way to leave a number unset.
func absentSecrets(p *program.Program) map[*term.Binding]bool {
	if len(p.Variables) == 0 {
		return nil
	}
	otherReads := map[*term.Binding]int{}
	p.WalkTerms(func(t term.Term) {
		if read, ok := t.(*term.Read); ok {
			otherReads[read.Binding]++
		}
	})
	p.Walk(func(x program.Expr) {
		if object, ok := x.(*program.Object); ok {
			for _, field := range object.Fields {
				otherReads[passedOn(field.Value)]--
			}
		}
	})
	absent := map[*term.Binding]bool{}
	for _, variable := range p.Variables {
		t := variable.Binding.Type
		absent[variable.Binding] = t.Deferred && t.Nullable && variable.Fallback == nil && otherReads[variable.Binding] == 0
	}
	return absent
}

// passedOn returns the binding that x is no more than, if its field takes that as it is.
func passedOn(x program.Expr) *term.Binding {
	if program.MayBeUnset(x) {
		return x.(*program.Reference).Variable.Binding
	} else if computed, ok := x.(*program.Computed); ok && x.Info().Type.IsPrimitive() {
		if read, ok := computed.Term.(*term.Read); ok {
			return read.Binding
		}
	}
	return nil
}

// setting reads the configuration, and gives null for a key that is not set if it may be unset.
func (e *emitter) setting(key string, t *term.Type, mayBeUnset bool) code {
	getter, held := "config.Require", t.Now().WithNull(false)
	if mayBeUnset {
		getter = "config.Get"
	}
	if t.Deferred {
		getter += "Secret"
	}
	read := func(suffix string) code { return call(getter+suffix, text(quote(key))) }
	apply := func(output code, body code) code {
		applied := func(c code) code { return c.method("Apply", lambda(parameter, body)) }
		if mayBeUnset {
			return output.unlessNull(applied)
		}
		return applied(output)
	}
	switch {
	case held.IsPrimitive() && t.Deferred && t.Nullable:
		return apply(read(getterSuffixes[t.Kind]), cast(e.typeOf(t.Now()), text(parameter)))
	case held.IsPrimitive():
		return read(getterSuffixes[t.Kind])
	case !held.Holds(term.DynamicKind) && t.Deferred:
		return read("Object<" + e.typeOf(t.Now()) + ">")
	case !held.Holds(term.DynamicKind):
		return read("Object<" + e.typeOf(held) + ">")
	case t.Deferred:
		return apply(read(""), e.helper("ParseJson<"+e.typeOf(t.Now())+">", text(parameter)))
	case mayBeUnset:
		return e.helper("ParseJson<"+e.typeOf(held.WithNull(true))+">", binary(read(""), "??", text(`"null"`)))
	}
	return e.helper("ParseJson<"+e.typeOf(held)+">", read(""))
}

var builtIns = map[string]string{
	model.StackName: "StackName", model.ProjectName: "ProjectName", model.OrganizationName: "OrganizationName", model.RootDirectory: "RootDirectory",
}

func (e *emitter) builtIn(name string) string {
	if name == model.WorkingDirectory {
		e.use(ioNamespace)
		return "Directory.GetCurrentDirectory()"
	}
	return "Deployment.Instance." + builtIns[name]
}
