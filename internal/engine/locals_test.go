package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

// chains write a project in each notation from its locals' values, in which @ is the local before and ~ is that inside a text.
var chains = map[string]func(values []string) string{
	"HCL": func(values []string) string {
		return "locals {\n" + eachLocal(values, "l%d = %s\n", "local.l%d", "${local.l%d}") + "}\n" +
			fmt.Sprintf("output \"o\" {\nvalue = local.l%d\nsensitive = true\n}", len(values)-1)
	},
	"YAML": func(values []string) string {
		return "variables:\n" + eachLocal(values, "  l%d: %s\n", `"${l%d}"`, "${l%d}") + fmt.Sprintf("outputs:\n  o: ${l%d}", len(values)-1)
	},
	"project file": func(values []string) string {
		locals := strings.NewReplacer(`"<`, `{"$text": [`, `x"`, `"x"]}`).Replace(eachLocal(values, `{"name": "l%d", "value": %s},`, `{"$ref": "l%d"}`, `<{"$ref": "l%d"}, `))
		return fmt.Sprintf(`{"formwork": 1, "locals": [%s], "outputs": [{"name": "o", "value": {"$ref": "l%d"}}]}`, strings.TrimSuffix(locals, ","), len(values)-1)
	},
}

func eachLocal(values []string, declaration, reference, inText string) string {
	var text strings.Builder
	for i, value := range values {
		fmt.Fprintf(&text, declaration, i, strings.NewReplacer("@", fmt.Sprintf(reference, i-1), "~", fmt.Sprintf(inText, i-1)).Replace(value))
	}
	return text.String()
}

func chainOf(first, next string, length int) []string {
	values := []string{first}
	for len(values) < length {
		values = append(values, next)
	}
	return values
}

func inLists(value string, depth int) string {
	return strings.Repeat("[", depth) + value + strings.Repeat("]", depth)
}

func TestWhatGrowsOnlyThroughLocalsIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		values []string
		want   string
	}{
		"deep":             {chainOf("1", inLists("@", 60), 40), "at most 100 levels"},
		"one level each":   {chainOf("1", `{"a": @}`, model.MaxDepth+2), "at most 100 levels"},
		"wide and deep":    {chainOf("["+strings.Repeat("1, ", 5000)+"1]", inLists("@", 9), 10), "added up over all values"},
		"long chain":       {chainOf("1", "@", 9000), "at most 150000 values"},
		"chain of texts":   {chainOf(`"a"`, `"~x"`, 3000), "at most 150000 values"},
		"a long text, too": {chainOf(`"`+strings.Repeat("a", 500_000)+`"`, `"~x"`, 100), "at most 150000 values"},
	} {
		for notation, write := range chains {
			_, err := engine.Load(catalog.Open(""), []byte(write(c.values)))
			if notation == "HCL" && !strings.Contains(c.want, "100 levels") {
				if err != nil { // Terraform's large locals become expressions, which are not copied
					t.Errorf("%s in HCL gives %v", name, err)
				}
			} else if problem, isInput := engine.InputProblem(err); !isInput || !strings.Contains(problem.Message, c.want) {
				t.Errorf("%s in %s gives %v", name, notation, err)
			}
		}
	}
}

func TestLocalsUpToTheLimitsAreGenerated(t *testing.T) {
	for _, values := range [][]string{chainOf(`"leaf"`, "[@]", model.MaxDepth+1), chainOf(`"leaf"`, "@", 300), chainOf(`"leaf"`, `"~x"`, 120)} {
		for notation, write := range chains {
			job, err := engine.Load(catalog.Open(""), []byte(write(values)))
			if err != nil {
				t.Fatalf("%s in %s: %v", values[1], notation, err)
			}
			if files := job.Generate("python").Files; len(files) == 0 || !strings.Contains(files[0].Text, "leaf") {
				t.Errorf("%s in %s gives %.200v", values[1], notation, files)
			}
		}
	}
}
