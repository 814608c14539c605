package pulumiyaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// asTextMark follows a call that the YAML emitter writes only to turn a number or a boolean into text.
const asTextMark = "# as text"

func (r *reader) call(path model.Path, node *yaml.Node) *model.Value {
	key, argument := node.Content[0], node.Content[1]
	name := strings.ToLower(key.Value[len(functionPrefix):])
	isList := argument.Kind == yaml.SequenceNode
	switch {
	case name == "singleornone" && isList && len(argument.Content) == 1:
		return r.value(path, key, argument.Content[0])
	case name == "tojson" && argument.Kind == yaml.ScalarNode && argument.LineComment == asTextMark:
		return r.value(path, key, argument)
	case name == "stackreference":
		if output := r.stackOutput(key, argument); output != nil {
			return output
		}
	case name == "secret" && isLiteralOtherThanText(argument):
		name = model.SecretValue
	case name != strings.ToLower(model.NameInYAML(functionCalled(name).Name)):
		name = "" // such a function is the project's own
	}
	if function := functionCalled(name); len(function.Arguments) == 1 {
		return model.NewCall(function.Name, r.value(path.Index(0), key, argument))
	} else if len(function.Arguments) == 2 && isList && len(argument.Content) == 2 {
		return r.callOfTwo(function.Name, path, argument.Content[0], argument.Content[1])
	}
	if call, ok := invocationOf(node); ok && call.result != "" {
		return model.NewReference(model.Path{}.Key(r.unnamedLookup(key, call)).Key(call.result))
	}
	return r.source(node)
}

func isLiteralOtherThanText(node *yaml.Node) bool {
	if node.Kind == yaml.ScalarNode {
		return node.ShortTag() != "!!str"
	}
	return node.Kind == yaml.SequenceNode || node.Kind == yaml.MappingNode && !isCall(node)
}

func isCall(node *yaml.Node) bool {
	return node.Kind == yaml.MappingNode && len(node.Content) == 2 && strings.HasPrefix(strings.ToLower(node.Content[0].Value), functionPrefix)
}

// functionCalled finds a function by name, ignoring case as Pulumi does. It returns the zero Function when there is none.
func functionCalled(name string) model.Function {
	for _, function := range model.Functions {
		if strings.EqualFold(name, function.Name) {
			return function
		}
	}
	return model.Function{}
}

func (r *reader) callOfTwo(function string, path model.Path, first, second *yaml.Node) *model.Value {
	call := model.NewCall(function, r.value(path.Index(0), first, first), r.value(path.Index(1), second, second))
	switch separator := call.Items[0]; {
	case function != model.Join || separator.Is(model.String):
	case separator.Is(model.Null):
		separator.Kind = model.String
	default:
		call.Text = model.JoinWith
	}
	return call
}

// invocation is a call of a provider's function, in its long form or its short one.
type invocation struct {
	function, arguments *yaml.Node
	// result is the one output that the call gives, if it names one.
	result string
	others []*yaml.Node
}

func invocationOf(node *yaml.Node) (call invocation, ok bool) {
	if !isCall(node) {
		return call, false
	}
	name, body := *node.Content[0], node.Content[1]
	if name.Value = name.Value[len(functionPrefix):]; !strings.EqualFold(name.Value, "invoke") {
		return invocation{function: &name, arguments: body}, model.NamesFunction(name.Value) && (body.Kind == yaml.MappingNode || yamlnode.IsNull(body))
	}
	for key, value := range yamlnode.Pairs(body) {
		switch key.Value {
		case "function":
			call.function = value
		case "arguments":
			call.arguments = value
		case "return":
			call.result = value.Value
		default:
			call.others = append(call.others, key, value)
		}
	}
	hasArguments := call.arguments == nil || call.arguments.Kind == yaml.MappingNode && !isCall(call.arguments)
	return call, call.function != nil && model.NamesFunction(call.function.Value) && hasArguments
}
