package funcs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Host is the evaluator, as one call of a function sees it.
type Host interface {
	// Folder is the root module's folder, or nil.
	Folder() fs.FS
	Spend(steps int) bool
	// Render evaluates a template that sees only these variables.
	Render(template string, variables map[string]cty.Value) (cty.Value, error)
	// Miss says why the result is unknown, in words that follow "because".
	Miss(why Unknowable)
}

// Unknowable is the error of a call whose result Formwork cannot know, although Terraform might.
type Unknowable string

func (u Unknowable) Error() string { return string(u) }

const (
	// NotRun is for a function that does not run here at all. The host knows its name.
	NotRun Unknowable = "it is not run"
	// TooLarge is for a call that would cost too much.
	TooLarge Unknowable = "working it out takes too many steps or too large a value"
	outside  Unknowable = "it reads a file outside the folder"
	// Unreadable is for a file that the folder refuses, such as a link that leads out of it.
	Unreadable Unknowable = "it reads a file that Formwork cannot open"
)

// maxFileBytes bounds a file that a function reads.
const maxFileBytes = 4 << 20

// HostedBody works out a call, and may fail with an Unknowable.
type HostedBody func(host Host, args []cty.Value) (cty.Value, error)

// WithBody returns the function that f declares.
func (f Function) WithBody(body HostedBody) Function {
	return hosted(f.Infer(nil), body, f.Params()...)
}

// hosted makes a function that needs the evaluator.
func hosted(result cty.Type, body HostedBody, parameters ...function.Parameter) Function {
	bind := func(host Host) function.Function {
		return define(result, func(args []cty.Value) (cty.Value, error) {
			v, err := body(host, args)
			if why, isUnknowable := errors.AsType[Unknowable](err); isUnknowable {
				host.Miss(why)
				return cty.UnknownVal(result), nil
			}
			return v, err
		}, parameters...)
	}
	return Function{Function: bind(nil), Bind: bind, Infer: always(result)}
}

// unrun declares a function, so that its arguments are checked and its unknown result has a type.
func unrun(result cty.Type, parameters ...function.Parameter) Function {
	return hosted(result, func(Host, []cty.Value) (cty.Value, error) { return cty.NilVal, NotRun }, parameters...)
}

// maxBcryptBytes is the longest password that bcrypt takes.
const maxBcryptBytes = 72

var bcrypt = hosted(cty.String, func(_ Host, args []cty.Value) (cty.Value, error) {
	switch {
	case len(args) > 2:
		return cty.NilVal, function.NewArgErrorf(2, "there can be only one cost")
	case len(args[0].AsString()) > maxBcryptBytes:
		return cty.NilVal, function.NewArgErrorf(0, "it may have at most %d bytes", maxBcryptBytes)
	}
	return cty.NilVal, NotRun
}, text("string"), number("cost..."))

// Locate returns the name that a path has in the host's folder.
func Locate(host Host, written string) (string, error) {
	name := path.Clean(written)
	switch {
	case host.Folder() == nil:
		return "", NotRun
	case !fs.ValidPath(name) || strings.HasPrefix(written, "~") || len(name) > 1 && name[1] == ':':
		return "", outside
	}
	return name, nil
}

// stat finds a regular file. It opens nothing, since opening a pipe would wait for ever.
func stat(host Host, written string) (name string, size int64, err error) {
	if name, err = Locate(host, written); err != nil {
		return "", 0, err
	}
	if !host.Spend(FileSteps) {
		return "", 0, TooLarge
	}
	switch info, err := fs.Stat(host.Folder(), name); {
	case errors.Is(err, fs.ErrNotExist):
		return "", 0, missingFile(written)
	case err != nil:
		return "", 0, Unreadable
	case info.IsDir():
		return "", 0, fmt.Errorf("%q is a folder, not a file", written)
	case !info.Mode().IsRegular():
		return "", 0, Unreadable
	default:
		return name, info.Size(), nil
	}
}

// FileSteps is what one question to the file system costs.
const FileSteps = 32

type missingFile string

func (m missingFile) Error() string { return fmt.Sprintf("there is no file %q", string(m)) }

// readFile reads a file of the host's folder, and pays a step for each so many bytes.
func readFile(host Host, written string, bytesPerStep int) ([]byte, error) {
	name, size, err := stat(host, written)
	if err != nil {
		return nil, err
	}
	if size > maxFileBytes || !host.Spend(int(size)/bytesPerStep) {
		return nil, TooLarge
	}
	file, err := host.Folder().Open(name)
	if err != nil {
		return nil, Unreadable
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, size+1))
	if err != nil || int64(len(content)) != size {
		return nil, Unreadable
	}
	return content, nil
}

func readText(host Host, written string) (string, error) {
	content, err := readFile(host, written, bytesPerStep)
	if err == nil && !utf8.Valid(content) {
		err = fmt.Errorf("%q is not UTF-8 text; filebase64 reads any file", written)
	}
	return string(content), err
}

var file = hosted(cty.String, func(host Host, args []cty.Value) (cty.Value, error) {
	content, err := readText(host, args[0].AsString())
	return cty.StringVal(content), err
}, text("path"))

var fileExists = hosted(cty.Bool, func(host Host, args []cty.Value) (cty.Value, error) {
	_, _, err := stat(host, args[0].AsString())
	if _, isMissing := errors.AsType[missingFile](err); isMissing {
		return cty.False, nil
	}
	return cty.True, err
}, text("path"))

// A file that is one interpolation and has no line end could give any type. Inference takes it for text like all others.
var templateFile = hosted(anyType, func(host Host, args []cty.Value) (cty.Value, error) {
	template, err := readText(host, args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	return render(host, template, args[1])
}, text("path"), typed("vars", anyType)).inferring(always(cty.String))

var templateString = hosted(anyType, func(host Host, args []cty.Value) (cty.Value, error) {
	return render(host, args[0].AsString(), args[1])
}, text("template"), function.Parameter{Name: "vars", Type: anyType, AllowMarked: true}).inferring(nil)

func (f Function) inferring(infer func([]cty.Value) cty.Type) Function {
	f.Infer = infer
	return f
}

func render(host Host, template string, vars cty.Value) (cty.Value, error) {
	vars, marks := vars.Unmark()
	if !IsMapping(vars.Type()) {
		return cty.NilVal, function.NewArgErrorf(1, "a map or an object is required")
	}
	variables := vars.AsValueMap()
	for name := range vars.Elements() {
		if !hclsyntax.ValidIdentifier(name.AsString()) {
			return cty.NilVal, function.NewArgErrorf(1, "%q cannot name a variable of a template", name.AsString())
		}
	}
	rendered, err := host.Render(template, variables)
	return rendered.WithMarks(marks), err
}
