package reference_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/reference"
)

// referenceOrder is the order in which Pulumi's pages list each property once for every language.
var referenceOrder = []string{"csharp", "go", "java", "typescript", "python", "yaml"}

var (
	typeHeading = regexp.MustCompile(`^(\w+), \w+Args$`)
	// A property's line is its name and then a type, which no sentence looks like.
	propertyLine = regexp.MustCompile(`^(\w+) (?:(?:[Ss]tring|str|int|Integer|[Nn]umber|bool|[Bb]oolean|[Dd]ouble|float(?:64)?|Property Map|any|Any|Object|object)(?:\[\])?(?: \| .*)?|` +
		`(?:List|Map|Dictionary|Sequence|Mapping|map)[<\[].*[\w>\]}]|\[\][\w.]+|\{\[key: string\]: .*\}|[A-Z][\w.]*\w(?:\[\])?|interface\{\})$`)
)

// listedIn returns the lines of a page's inputs, outputs and supporting types, by their heading.
func listedIn(text string) map[string][]string {
	sections, heading := map[string][]string{}, ""
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "Inputs", line == "Outputs":
			heading = line
		case typeHeading.MatchString(line):
			heading = typeHeading.FindStringSubmatch(line)[1]
		case line == "Import", line == "Supporting Types", strings.HasPrefix(line, "Look up Existing"):
			heading = ""
		case heading != "" && line != "":
			sections[heading] = append(sections[heading], line)
		}
	}
	return sections
}

// namesOn returns the names on our page, under the same headings.
func namesOn(page *reference.Page) (names map[string][]string, enums map[string]bool) {
	names, enums = map[string][]string{}, map[string]bool{}
	add := func(heading string, fields reference.Fields) {
		for _, field := range fields.List {
			// Go reads the ID with a method, which Pulumi's page calls Id.
			names[heading] = append(names[heading], strings.Replace(field.Name, "ID()", "Id", 1))
		}
	}
	add("Inputs", page.Inputs)
	add("Outputs", page.Outputs)
	for _, t := range page.Types {
		heading := strings.TrimPrefix(t.Anchor, "type.")
		add(heading, t.Fields)
		for _, member := range t.Members {
			names[heading], enums[heading] = append(names[heading], cmp.Or(member.Name, member.Value)), true
		}
	}
	return names, enums
}

func TestPagesHaveEveryPropertyOfPulumisOwnInEachLanguage(t *testing.T) {
	folder := os.Getenv("FORMWORK_REFERENCE")
	if folder == "" {
		t.Skip("set FORMWORK_REFERENCE to a folder with the text of Pulumi's pages")
	}
	for typeName, file := range map[string]string{
		"harness:InfrastructureDefinition": "harness-infrastructure-definition.txt", "azure-native:app:ContainerApp": "azure-native-container-app.txt",
	} {
		text, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			t.Fatal(err)
		}
		ours, enums, found := make([]map[string][]string, len(referenceOrder)), map[string]bool{}, 0
		for i, target := range referenceOrder {
			page, err := reference.Builder{Types: catalog.Open("")}.Page(typeName, target)
			if err != nil {
				t.Fatal(err)
			}
			ours[i], enums = namesOn(page)
		}
		for heading, lines := range listedIn(string(text)) {
			theirs := namesIn(lines, enums[heading])
			// Two lists of Pulumi's lack their first language.
			languages := len(referenceOrder)
			if heading == "ScaleRule" || heading == "ScaleRuleResponse" {
				languages--
			}
			if len(theirs) == 0 || len(theirs)%languages != 0 {
				t.Fatalf("%s: the names under %s are not the same number in each language: %v", file, heading, theirs)
			}
			for i, name := range theirs {
				turn := len(referenceOrder) - languages + i/(len(theirs)/languages)
				if found++; !slices.Contains(ours[turn][heading], name) {
					t.Errorf("%s in %s: %s lacks %s, and has %v", typeName, referenceOrder[turn], heading, name, ours[turn][heading])
				}
			}
		}
		t.Logf("%s: found %d names", typeName, found)
	}
}

// namesIn takes every other line of an enum, as a member's value follows its name.
func namesIn(lines []string, isEnum bool) []string {
	var names []string
	for i, line := range lines {
		if match := propertyLine.FindStringSubmatch(line); !isEnum && match != nil {
			names = append(names, match[1])
		} else if isEnum && i%2 == 0 {
			names = append(names, line)
		}
	}
	return names
}
