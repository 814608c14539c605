package model

import (
	"path"
	"slices"
	"strings"
)

// ValuesFile is the variables file that Terraform reads first.
const ValuesFile = "terraform.tfvars"

// IsValuesFile reports whether a file of that name gives values to Terraform's variables.
func IsValuesFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// IsAutomaticValues reports whether Terraform reads a variables file without being told to. The name is relative to the module's folder.
func IsAutomaticValues(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return name == ValuesFile || strings.HasSuffix(name, ".auto.tfvars") && !strings.Contains(name, "/")
}

// FolderFinder returns a function that gives the folder of the module which a file belongs to.
// A variables file in a folder that has nothing else belongs to the nearest module above it, if there is one.
func (o *OwnFiles) FolderFinder() func(name string) string {
	isModule := map[string]bool{}
	for _, file := range o.Files {
		if !IsValuesFile(file.Name) {
			isModule[path.Dir(file.Name)] = true
		}
	}
	return func(name string) string {
		for above := name; IsValuesFile(name) && above != path.Dir(above); {
			if above = path.Dir(above); isModule[above] {
				return above
			}
		}
		return path.Dir(name)
	}
}

// Of returns the files of the module in a folder, with its variables files further in.
func (o *OwnFiles) Of(folder string) []OwnFile {
	folderOf := o.FolderFinder()
	return slices.DeleteFunc(slices.Clone(o.Files), func(file OwnFile) bool { return folderOf(file.Name) != folder })
}

// Below returns the path of a file relative to a folder that holds it.
func Below(folder, name string) string { return strings.TrimPrefix(name, folder+"/") }

// IsOptional reports whether one of a module's files is a variables file that counts only when it is chosen, as with -var-file.
func (f OwnFile) IsOptional(folder string) bool {
	return IsValuesFile(f.Name) && !IsAutomaticValues(Below(folder, f.Name))
}

// Optional lists the variables files of the module in a folder that count only when they are chosen.
func (o *OwnFiles) Optional(folder string) []OwnFile {
	return slices.DeleteFunc(o.Of(folder), func(file OwnFile) bool { return !file.IsOptional(folder) })
}

// Chosen returns the optional file that is in force for the module in a folder, or nil.
func (o *OwnFiles) Chosen(folder string) *OwnFile {
	for _, file := range o.Optional(folder) {
		if file.InForce {
			return &file
		}
	}
	return nil
}

// Choosing returns the files with the named variables file in force for the open module.
// Any other name, such as "", leaves none in force.
func (o *OwnFiles) Choosing(name string) *OwnFiles {
	result := *o
	result.Files = slices.Clone(o.Files)
	for _, file := range o.Optional(o.Folder) {
		result.File(file.Name).InForce = file.Name == name
	}
	return &result
}

// ValuesFileOf returns the file that gives a variable its value, or else the one that a value would go in.
// That is its path from the module's folder, or the name of a -var-file. It is "" in a project that has no Terraform files.
func (p *Project) ValuesFileOf(variable Path) string {
	if p.Own == nil || p.Own.Language != HCLSource {
		return ""
	} else if name := p.OriginOf(variable).ValueFile; name != "" {
		return name
	} else if chosen := p.Own.Chosen(p.Own.Folder); chosen != nil {
		return Below(p.Own.Folder, chosen.Name)
	}
	return ValuesFile
}
