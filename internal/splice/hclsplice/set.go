package hclsplice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/english"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/suggest"
)

// Set puts an expression at an address, and returns the files that change. An empty expression removes what is there.
// isBlock says whether a field that is not written yet should be a block, given its resource's address and its path there.
func Set(own *model.OwnFiles, address model.Path, expression string, isBlock func(item string, field model.Path) bool) (map[string]string, error) {
	texts := map[string]string{}
	m, err := openModule(own, own.Folder, texts)
	if err != nil {
		return nil, err
	}
	item, field, err := findItem(merged(m.files), address)
	if err == nil && expression != "" {
		err = checkExpression(expression, item, field)
	}
	switch {
	case err != nil:
		return nil, err
	case len(field) == 0 && expression == "":
		m.RemoveLines(m.withComments(item, false))
		if isVariable(item.Key) {
			if value := merged(m.values).Child(labelOf(item.Key)); value != nil {
				m.remove(written(value))
			}
			m.removeIdleValues(own, texts, []string{labelOf(item.Key)})
		}
		return texts, m.finish(texts)
	case len(field) == 0:
		return nil, fmt.Errorf("%s is a block; add the argument to set, as in %[1]s.NAME", item.Key)
	}
	s := setting{field, expression, func(depth int) bool { return isBlock(item.Key, field[:depth+1]) }}
	wanted, err := s.with(item, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", address, err)
	} else if !m.Merge(item, item, wanted) {
		return nil, cannotWrite(item.Key)
	} else if err := m.finish(texts); err != nil {
		return nil, err
	}
	if m, err = m.reopened(own, texts); err == nil && !splice.Shows(merged(m.files).Child(item.Key), item, wanted, says) {
		return nil, splice.ErrMiswritten
	}
	return texts, nil // the caller reads them, and so learns of a syntax error
}

// checkExpression checks the syntax. It also catches text whose quotes the shell has removed, which would read as a reference to nothing.
func checkExpression(expression string, item *splice.Node, field model.Path) error {
	const hint = `Text needs quotes of its own, as in '"t3.large"'`
	parsed, err := hclfile.ExpressionIn(expression)
	if err != nil {
		return fmt.Errorf("the expression cannot be read: %s %s", messageOf(err), hint)
	}
	known := strings.Fields("var local module data ephemeral resource count each self path terraform")
	item.Walk(func(n *splice.Node) {
		if isDynamic(blockOf(n)) {
			known = append(known, blockOf(n).Labels[0])
		} else if n.Key == "iterator" {
			known = append(known, n.Meaning)
		}
	})
	// A type, a provider and an input to ignore are written as bare words.
	if slices.ContainsFunc(field, func(step model.Step) bool { return readingOf(blockOf(item).Type, step.Key) == asCode }) {
		return nil
	}
	for _, name := range parsed.Variables() {
		if root := name.RootName(); len(name) < 2 || !strings.Contains(root, "_") && !slices.Contains(known, root) {
			return fmt.Errorf("%s is not declared in this module. %s", name.SourceRange().SliceBytes([]byte(expression)), hint)
		}
	}
	return nil
}

func messageOf(err error) string {
	if syntax, isSyntax := errors.AsType[*model.SyntaxError](err); isSyntax {
		return syntax.Message
	}
	return err.Error()
}

// findItem returns the block that an address starts with, and the rest of the way.
func findItem(all *splice.Node, address model.Path) (item *splice.Node, field model.Path, err error) {
	for length := min(len(address), 3); length > 0; length-- {
		key := address[:length].String()
		if key == model.LocalAddress && len(address) > 1 {
			key = localsBlock
		}
		if item := all.Child(key); item != nil {
			return item, address[length:], nil
		}
	}
	var keys []string
	for _, block := range all.Children {
		keys = append(keys, block.Key)
	}
	missing := address.String()
	if start, steps := address.Address(); steps > 0 {
		missing = start.String()
	}
	if closest := suggest.Closest(missing, keys); closest != "" {
		return nil, nil, fmt.Errorf("there is no %s; did you mean %s?", missing, closest)
	}
	return nil, nil, fmt.Errorf("there is no %s in this module", missing)
}

type setting struct {
	field      model.Path
	expression string
	isBlock    func(depth int) bool
}

// with returns a copy of n, which lies at a depth of the field's path, with the setting made.
func (s setting) with(n *splice.Node, depth int) (*splice.Node, error) {
	// A nested block's label is a step of its own, as in terraform.backend.s3.
	if rest := s.field[depth:]; len(rest) > 1 && n.Child(rest[0].Key+" "+rest[1].Key) != nil {
		s.field = s.field[:depth].Key(rest[0].Key + " " + rest[1].Key).Join(rest[2:])
	}
	i, next, err := s.childOf(n, depth)
	if err != nil {
		return nil, err
	}
	copied := *n
	copied.File, copied.Children = nil, slices.Clone(n.Children)
	var child *splice.Node
	switch {
	case i >= 0 && next < len(s.field):
		child, err = s.with(n.Children[i], next)
	case s.expression == "" && i >= 0:
		copied.Children = slices.Delete(copied.Children, i, i+1)
		return &copied, nil
	case s.expression == "":
		return n, nil
	case i >= 0 && isBlocks(n.Children[i]):
		return nil, errors.New("this is a block; set its arguments one by one")
	default:
		child, err = s.entry(n, depth)
	}
	if err != nil {
		return nil, err
	} else if i >= 0 {
		copied.Children[i] = child
		return &copied, nil
	}
	copied.Children = append(copied.Children, child)
	return &copied, nil
}

// childOf returns the position of the child that the step at a depth leads to, or -1, and the depth inside it.
func (s setting) childOf(n *splice.Node, depth int) (i, next int, _ error) {
	step := s.field[depth]
	i, next = slices.Index(n.Children, n.Child(step.Key)), depth+1
	switch place := s.field[:depth]; {
	case len(n.Children) == 1 && (isGroup(n) && !step.IsIndex || strings.HasPrefix(n.Meaning, "jsonencode(")):
		i, next = 0, depth
	case isGroup(n) && !step.IsIndex:
		return 0, 0, fmt.Errorf("there are %d %s blocks; choose one, as in %[2]s[0]", len(n.Children), place)
	case n.Kind == splice.Leaf || n.Meaning != "":
		return 0, 0, fmt.Errorf("%s is one expression; set all of it", place)
	case step.IsIndex != (n.Kind == splice.List):
		return 0, 0, fmt.Errorf("%s has no %s; a list takes a position, and all else a name", place, s.field[depth:next])
	case step.IsIndex && (step.Index < 0 || step.Index > len(n.Children)):
		return 0, 0, fmt.Errorf("%s has %s", place, english.Count(len(n.Children), "item"))
	case step.IsIndex && step.Index < len(n.Children):
		i = step.Index
	case step.IsIndex:
		i = -1
	}
	return i, next, nil
}

// entry returns the new child of a container, with all that lies between it and the expression.
func (s setting) entry(container *splice.Node, depth int) (*splice.Node, error) {
	text := s.spell(depth, isBody(container))
	switch {
	case slices.ContainsFunc(s.field[depth+1:], func(step model.Step) bool { return step.IsIndex && step.Index != 0 }):
		return nil, errors.New("a list that is not written yet starts at position 0")
	case isGroup(container) && depth+1 == len(s.field):
		return nil, errors.New("this is a block; set its arguments one by one")
	case isGroup(container):
		text = container.Key + " {\n" + s.spell(depth+1, true) + "\n}"
	case !isBody(container):
		text = "x = " + s.value(depth)
	}
	f, err := parseGenerated("", string(hclwrite.Format([]byte("x {\n"+text+"\n}\n"))))
	if err != nil {
		return nil, errors.New(messageOf(err))
	}
	entry := f.root.Children[0].Children[0]
	if !isBody(container) {
		entry = entry.Children[0]
	}
	return entry, nil
}

// spell writes the entry that the step at a depth names.
func (s setting) spell(depth int, inBody bool) string {
	key, inner := s.field[depth].Key, depth+1
	if inBody && inner < len(s.field) && (mergesByArgument(key) || s.isBlock(depth)) {
		if s.field[inner].IsIndex && inner+1 < len(s.field) {
			inner++
		}
		return key + " {\n" + s.spell(inner, true) + "\n}"
	}
	if !hclsyntax.ValidIdentifier(key) || !inBody && slices.Contains([]string{"for", "null", "true", "false"}, key) {
		key = hclfile.EscapeInHeredoc(strconv.Quote(key))
	}
	return key + " = " + s.value(inner)
}

// value writes what holds the step at a depth.
func (s setting) value(depth int) string {
	switch {
	case depth == len(s.field):
		return strings.TrimSpace(s.expression)
	case s.field[depth].IsIndex:
		return "[" + s.value(depth+1) + "]"
	}
	return "{\n" + s.spell(depth, false) + "\n}"
}
