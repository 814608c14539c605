package check_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/model"
)

func TestNoMessageOrPreviewShowsASecret(t *testing.T) {
	types := withRules(t, filepath.Join(folderOf(t, "\n-- team.yaml --\nformworkRules: 2\nrules:\n  aws_sqs_queue:\n    - {at: name, allowed: [a]}"), "team.yaml"))
	for name, declared := range map[string]string{
		"marked":    variable("s", "sensitive = true") + "locals {\ns = var.s\n}\n\n-- terraform.tfvars --\ns = \"hunter2!x\"",
		"ephemeral": variable("s", "ephemeral = true") + "locals {\ns = var.s\n}\n\n-- terraform.tfvars --\ns = \"hunter2!x\"",
		"by name":   variable("db_password", "") + "locals {\ns = var.db_password\n}\n\n-- terraform.tfvars --\ndb_password = \"hunter2!x\"",
		"by use":    "locals {\ns = \"hunter2!x\"\n}\nresource \"aws_db_instance\" \"d\" {\npassword = local.s\n}",
	} {
		for _, body := range []string{
			`name = "u:${local.s}@h"`, `name = upper(local.s)`, `name = tonumber(local.s)`, "for_each = toset([local.s])\nname = \"${each.key}-\"",
		} {
			t.Run(name+" "+body, func(t *testing.T) {
				job := load(t, types, folderOf(t, queue(body)+declared))
				q := job.Scope.At(model.Address{Prefix: "aws_sqs_queue", Label: "q"})
				said := fmt.Sprint(job.Locate(job.Check()), job.Expressions().Preview(model.ValuePath(q).Key("name")))
				if !model.HasErrors(job.Check()) || strings.Contains(strings.ToLower(said), "hunter2") {
					t.Error(said)
				}
			})
		}
	}
}
