package driver

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"formwork/conformance/judge"
)

const faultsFile = "faults.json"

// Faults holds the classes of a generated SDK that do not compile, each with the compiler's first complaint.
type Faults map[string]string

// BuildSDK compiles all of an SDK that compiles, so that one faulty class fails only the programs
// that need it, and records the rest in dir. The first group of errorLine is the file at fault.
func BuildSDK(dir string, files []string, errorLine *regexp.Regexp, compile func(files []string) error) error {
	faults := Faults{}
	for err := compile(files); err != nil; err = compile(files) {
		before := len(files)
		for _, match := range errorLine.FindAllStringSubmatch(err.Error(), -1) {
			if i := slices.Index(files, match[1]); i >= 0 {
				files = slices.Delete(files, i, i+1)
				name := filepath.Base(match[1])
				faults[strings.TrimSuffix(name, filepath.Ext(name))] = name + strings.TrimPrefix(match[0], match[1])
			}
		}
		if len(files) == before || len(files) == 0 {
			return err
		}
	}
	text, err := json.Marshal(faults)
	return errors.Join(err, os.WriteFile(filepath.Join(dir, faultsFile), text, 0o644))
}

// Load adds the faults of the SDK that BuildSDK built in dir.
func (f Faults) Load(dir string) error {
	text, err := os.ReadFile(filepath.Join(dir, faultsFile))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, &f)
}

// Blame marks the verdicts of the programs that name a faulty class and do not compile.
func (f Faults) Blame(programs []judge.Program, verdicts []judge.Verdict) {
	for _, class := range slices.Sorted(maps.Keys(f)) {
		mention := regexp.MustCompile(`\b` + regexp.QuoteMeta(class) + `\b`)
		for i, verdict := range verdicts {
			if verdict.Failed == judge.Check && !verdict.SDKFault && mention.MatchString(programs[i].Files[0].Text) {
				verdicts[i].SDKFault, verdicts[i].Message = true, "the SDK does not compile: "+f[class]
			}
		}
	}
}
