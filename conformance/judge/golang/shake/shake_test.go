package shake

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/conformance/toolbox"
)

const provider = `package p
import ("reflect"; "example.com/p/internal"; "example.com/p/other")
type BoxOutput struct{ Lid int }
func (BoxOutput) ElementType() reflect.Type { return nil }
func (BoxOutput) Size() Size { return 0 }
func (BoxOutput) Lid() other.Lid { return 0 }
type Size int
type Lid int
func init() {
	internal.Register(BoxOutput{})
	internal.Register(Lid(0))
}`

func TestKeepsWhatIsReachedOnItsLine(t *testing.T) {
	dir := t.TempDir()
	err := toolbox.WriteFiles(dir, map[string][]byte{
		"p/provider.go":          []byte(provider),
		"p/internal/register.go": []byte("package internal\nfunc Register(any) {}"),
		"p/other/lid.go":         []byte("package other\ntype Lid int"),
	})
	if err != nil {
		t.Fatal(err)
	}
	source := NewSource()
	if root, err := source.Add(dir); err != nil || root != "example.com/p" {
		t.Fatal(root, err)
	}
	program, err := parser.ParseFile(token.NewFileSet(), "", `package main
import ("example.com/p"; "example.com/p/internal")
func main() { internal.Register(p.BoxOutput{}.Size()) }`, 0)
	if err != nil {
		t.Fatal(err)
	}

	reached := source.Reach(program)
	const want = `package p; import (internal "example.com/p/internal"; reflect "reflect")

type BoxOutput struct{ Lid int }
func (BoxOutput) ElementType() reflect.Type { return nil }
func (BoxOutput) Size() Size { return 0 }

type Size int


func init() { internal.Register(BoxOutput{}) }
`
	if diff := cmp.Diff(want, string(source.Files(reached)["example.com/p/provider.go"])); diff != "" {
		t.Error(diff)
	}
	if !reached.Covers("example.com/p/provider.go", 7) || reached.Covers("example.com/p/provider.go", 8) {
		t.Error("Size should be covered, and Lid should not")
	}
}
