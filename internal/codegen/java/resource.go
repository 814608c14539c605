package java

import (
	"cmp"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

func (e *emitter) resource(resource *program.Resource) doc {
	if e.schema = resource.Schema; resource.Component == nil {
		e.atOnce = resource.IsCalledAtOnce()
		e.checkClass(resource.Path)
		e.checkOversized(resource.Inputs)
	}
	var all doc
	switch {
	case resource.Each == nil && resource.Used:
		all = statement("var "+e.nameOf(resource.Binding)+" = ", e.instance(resource))
	case resource.Each == nil:
		all = statement("", e.instance(resource))
	case resource.Used:
		all = e.instances(resource)
	default:
		all = e.repeated(resource.Each, func() doc { return statement("", e.instance(resource)) })
	}
	return layout.Concat(comment(resource.Comment), all)
}

// List<Subnet> subnets = new ArrayList<>(); for (…) { subnets.add(new Subnet(…)); }
func (e *emitter) instances(resource *program.Resource) doc {
	name, class := e.nameOf(resource.Binding), "ArrayList"
	if resource.Key != nil {
		class = "LinkedHashMap"
	}
	collection := layout.Text(e.typeOf(resource.Binding.Type), " ", name, " = new ", e.library(class), "<>();")
	return lines(collection, e.repeated(resource.Each, func() doc {
		if resource.Key == nil {
			return statement("", around(name+".add", e.instance(resource)))
		}
		return statement("", around(name+".put", layout.Concat(e.value(resource.Key).doc, layout.Text(", "), e.instance(resource))))
	}))
}

func (e *emitter) instance(resource *program.Resource) doc {
	switch {
	case resource.Component != nil:
		return e.componentCall(resource)
	case e.schema.Lookup:
		return e.lookup(resource)
	case resource.Options.ExistingID != nil:
		return e.existing(resource)
	}
	return e.creation(resource)
}

// new ResourceGroup("group", ResourceGroupArgs.builder()….build())
func (e *emitter) creation(resource *program.Resource) doc {
	e.diagnostics = append(e.diagnostics, scaffold.UnsentInputs(resource.Inputs.Fields, "Java")...)
	qualified := resourceClass(e.schema)
	class, name, options := e.sdkClass(qualified), e.value(resource.InstanceName).doc, e.options(&resource.Options, source.OptionsClass(e.schema))
	switch {
	case options == nil && !resource.NeedsInputs():
		return inRow("new "+class, name)
	case options == nil:
		return inRow("new "+class, name, e.object(e.sdkClass(qualified+"Args"), resource.Inputs))
	case !resource.NeedsInputs():
		return inRow("new "+class, name, layout.Text(e.sdkClass(qualified+"Args"), ".Empty"), options)
	}
	return construction(class, name, e.object(e.sdkClass(qualified+"Args"), resource.Inputs), options)
}

// construction puts a resource's arguments and its options on lines of their own.
func construction(class string, name, arguments, options doc) doc {
	return around("new "+class, layout.Concat(name, layout.Text(","), stackedArguments([]doc{arguments, options})))
}

// inRow is a call whose arguments follow each other, however many lines they take.
func inRow(function string, arguments ...doc) doc {
	return around(function, layout.Join(layout.Text(", "), arguments))
}

// Vpc.get("main", Output.of("vpc-1"), null, null)
func (e *emitter) existing(resource *program.Resource) doc {
	id, null := resource.Options.ExistingID, layout.Text("null")
	method := e.sdkClass(resourceClass(e.schema)) + ".get"
	arguments := []doc{e.value(resource.InstanceName).doc, layout.Span(id.Info().Path, e.lifted(asText(id)))}
	if e.schema.GetTakesState {
		arguments = append(arguments, null)
	}
	return inRow(method, append(arguments, cmp.Or(e.options(&resource.Options, source.OptionsClass(e.schema)), null))...)
}

// Ec2Functions.getAmi(GetAmiArgs.builder()….build())
func (e *emitter) lookup(resource *program.Resource) doc {
	method, options := e.sdkClass(functionsClass(e.schema))+"."+functionName(e.schema), e.invokeOptions(&resource.Options)
	suffix, wait := "Args", ""
	if e.atOnce {
		method, suffix, wait = method+"Plain", "PlainArgs", ".join()"
	}
	var arguments []doc
	switch {
	case resource.NeedsInputs(), options != nil && e.schema.TakesArguments():
		arguments = append(arguments, e.object(e.sdkClass(argsClass(e.schema.Package, &e.schema.Definition, suffix)), resource.Inputs))
	case options != nil:
		arguments = append(arguments, layout.Text(e.library("InvokeArgs"), ".Empty"))
	}
	if options != nil {
		arguments = append(arguments, options)
	}
	return layout.Concat(inRow(method, arguments...), layout.Text(wait))
}

// checkClass reports what keeps the SDK's class for the current resource from working, whatever its inputs.
func (e *emitter) checkClass(path model.Path) {
	if e.schema.Overlay {
		e.errorf(path, "SDKs write %s by hand, so Java's may lack it or take other inputs. Compare the code with the SDK's documentation.", e.schema.Type)
	}
	isIntegerEnum := func(t *model.Type) bool {
		return t.Kind == model.EnumType && either.Underlying(e.schema, t).Kind == model.IntegerType
	}
	seen := map[string]bool{}
	for _, output := range e.schema.Outputs {
		if outputReaches(e.schema, output.Type, seen, isIntegerEnum) {
			e.errorf(path, "The Java SDK fails when it reads the output %q, which has an enum of integers. Use another language for it.", output.Name)
			return
		}
	}
}

// checkOversized reports the integers that are sent whole, but that the program reads back in 32 bits.
func (e *emitter) checkOversized(inputs *program.Object) {
	for _, field := range inputs.Fields {
		program.Walk(field.Value, func(x program.Expr) {
			if isOversized(x) && e.readsProperty(field.Property.Name) {
				e.errorf(x.Info().Path, "The Java SDK reads this back in 32 bits, so it must be between -2147483648 and 2147483647 while anything refers to %s.", field.Property.Name)
			}
		})
	}
}

func (e *emitter) readsProperty(name string) (reads bool) {
	e.body.WalkTerms(func(t term.Term) {
		output, isOutput := t.(*term.Output)
		field, isField := t.(*term.Field)
		reads = reads || isOutput && output.Property.Name == name || isField && field.Property.Name == name
	})
	return reads
}
