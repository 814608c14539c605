package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/conformance/equivalence"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

// seededSamples is how many the languages with slow builds take.
const seededSamples = 150

//go:embed vpc.tf
var vpcCall []byte

// group is folders that have one row in the report for each target.
type group struct {
	name    string
	folders []realcode.Folder
	// targets has those of each folder, by its name.
	targets map[string][]string
	// bars has the share that must pass in a whole run, by target.
	bars map[string]float64
}

func (g *group) add(folder realcode.Folder, targets []string) {
	if g.targets == nil {
		g.targets = map[string][]string{}
	}
	if len(targets) > 0 {
		g.folders, g.targets[folder.Name] = append(g.folders, folder), targets
	}
}

func choose(ctx context.Context, o options, judge *equivalence.Judge, scratch string) ([]group, error) {
	if len(o.folders) > 0 {
		given, err := givenFolders(o, scratch)
		return []group{given}, err
	}
	dir := os.Getenv("FORMWORK_REAL")
	if dir == "" {
		return nil, errors.New("set FORMWORK_REAL to a folder of Terraform repositories, or name the folders to judge")
	}
	all, err := realcode.Find(dir)
	if err != nil {
		return nil, fmt.Errorf("FORMWORK_REAL=%s: %w", dir, err)
	}
	samples, err := eligibleSamples(ctx, o, judge, all)
	if err != nil {
		return nil, err
	}
	vpc, err := calledVPC(o, all, scratch)
	if len(samples.folders)+len(vpc.folders) == 0 {
		err = errors.Join(err, fmt.Errorf("no eligible sample under %s is chosen", dir))
	}
	return []group{samples, vpc}, err
}

func givenFolders(o options, scratch string) (group, error) {
	given := group{name: "the given folders"}
	root, err := toolbox.RepositoryRoot()
	if err != nil {
		return given, err
	}
	for i, name := range o.folders {
		dir := name
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(root, dir)
		}
		if content, notFile := os.ReadFile(dir); notFile == nil {
			dir = filepath.Join(scratch, fmt.Sprint(i), strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
			if err := toolbox.WriteFiles(dir, map[string][]byte{filepath.Base(name): content}); err != nil {
				return given, err
			}
		}
		folder, err := realcode.At(filepath.Clean(name), dir)
		if err != nil {
			return given, fmt.Errorf("%s: %w", name, err)
		}
		given.add(folder, o.targets)
	}
	return given, nil
}

// eligibleSamples draws before it filters, so that a filter never brings in a sample that a whole run lacks.
func eligibleSamples(ctx context.Context, o options, judge *equivalence.Judge, all []realcode.Folder) (group, error) {
	samples := group{name: "samples", bars: map[string]float64{"typescript": 0.95, "python": 0.95, "go": 0.9, "csharp": 0.9, "java": 0.9}}
	drawn := 0
	for _, folder := range realcode.Shuffled(all, o.seed) {
		targets := slices.DeleteFunc(slices.Clone(o.targets), func(target string) bool {
			if o.sample > 0 {
				return drawn >= o.sample
			}
			return drawn >= seededSamples && target != "typescript" && target != "python"
		})
		if !folder.IsSample || drawn >= seededSamples && (len(targets) == 0 || o.sample == 0 && !o.run.MatchString(folder.Name)) {
			continue
		}
		code, reason, err := judge.Originals.Eligible(ctx, folder)
		if err != nil {
			return samples, fmt.Errorf("%s: %w", folder.Name, err)
		}
		if reason != "" {
			continue
		}
		if drawn++; drawn <= seededSamples {
			judge.SDKTypes = append(judge.SDKTypes, equivalence.Kinds(code)...)
		}
		if o.run.MatchString(folder.Name) && (!o.expressions || equivalence.HoldsExpressions(code)) {
			samples.add(folder, targets)
		}
	}
	slices.SortFunc(samples.folders, func(a, b realcode.Folder) int { return strings.Compare(a.Name, b.Name) })
	return samples, nil
}

// calledVPC is terraform-aws-vpc as the local module of a call with three zones, public and private subnets and NAT.
func calledVPC(o options, all []realcode.Folder, scratch string) (group, error) {
	vpc := group{name: "terraform-aws-vpc", bars: map[string]float64{"typescript": 1, "python": 1}}
	i := slices.IndexFunc(all, func(folder realcode.Folder) bool { return strings.HasSuffix(folder.Name, vpc.name) })
	if i < 0 || o.sample > 0 || !o.run.MatchString(vpc.name) {
		return vpc, nil
	}
	module, err := source.Read(all[i].Dir())
	if err != nil {
		return vpc, err
	}
	dir := filepath.Join(scratch, "network")
	if err := errors.Join(toolbox.WriteFiles(filepath.Join(dir, "vpc"), module.Files), toolbox.WriteFiles(dir, map[string][]byte{"main.tf": vpcCall})); err != nil {
		return vpc, err
	}
	folder, err := realcode.At(vpc.name, dir)
	vpc.add(folder, o.targets)
	return vpc, err
}
