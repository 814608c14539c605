package tfconfig_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/tfconfig"
)

func TestNamedValuesFilesComeLast(t *testing.T) {
	folder := given("main.tf", "", "terraform.tfvars", "a = 1\nb = 1\nc = 1\nd = 1", "z.auto.tfvars", "b = 2")
	m, err := tfconfig.Load(folder, given("../env/prod", "b = 3\nc = 3", "/etc/a.json", `{"c": 4}`, "terraform.tfvars", "d = 55555")...)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, value := range m.Values {
		got = append(got, fmt.Sprintf("%s=%s in %s", value.Name, m.Text(value.Expr.Range()), m.Position(value.NameRange).File))
	}
	if want := []string{"a=1 in terraform.tfvars", "b=3 in ../env/prod", "c=4 in /etc/a.json", "d=55555 in ./terraform.tfvars"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFaultyNamedValuesFileIsRefused(t *testing.T) {
	folder := given("main.tf", "")
	if _, err := tfconfig.Load(folder, given("../prod.tfvars", "\nv = prod")...); err == nil || !strings.HasPrefix(err.Error(), "../prod.tfvars:2:5: ") {
		t.Errorf("got %v", err)
	}
	if _, err := tfconfig.Load(folder, tfconfig.File{Name: "a", Data: make([]byte, tfconfig.MaxSize+1)}); !errors.Is(err, tfconfig.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
