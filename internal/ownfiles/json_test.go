package ownfiles_test

import "testing"

func TestJSONTakesAnyValue(t *testing.T) {
	for _, c := range []struct{ before, expression, want string }{
		{`1`, `{"$ref" = 1}`, `{"$ref": 1}`},
		{`1`, `{"${path.module}x" = 1, "$${a}" = 2, (path.root) = 3}`, `{"${path.module}x": 1, "$${a}": 2, "${(path.root)}": 3}`},
		{`1`, `"a\u0085b"`, `"a\u0085b"`},
		{`1`, `1e400`, `1e400`},
		{`[{"a": 1}]`, `{a = 2}`, `{"a": 2}`},
		{`[{"a": 1}, {"b": 1}]`, `{a = 2}`, `{"a": 2}`},
	} {
		file := func(value string) string { return `{"locals": {"a": ` + value + `}}` }
		edited, added, err := open(t, map[string]string{"main.tf.json": file(c.before)}, ".").Set("local.a", c.expression, true)
		if err != nil || len(added) > 0 {
			t.Errorf("%s: %v %v", c.expression, err, added)
		} else if got := textsOf(edited)["main.tf.json"]; got != file(c.want) {
			t.Errorf("%s gives %s", c.expression, got)
		}
	}
}

func TestBlocksInJSONKeepTheirLayout(t *testing.T) {
	for _, c := range []struct{ before, edit, want string }{
		{`"ebs_block_device": [{"volume_size": 1}, {"//": "why", "volume_size": 2}]`, `ebs_block_device = [{"volume_size": 2}]`, `"ebs_block_device": [{"//": "why", "volume_size": 2}]`},
		{`"root_block_device": {"//": "why", "volume_size": 1}`, `root_block_device.volume_size = 2`, `"root_block_device": {"//": "why", "volume_size": 2}`},
		{`"ebs_block_device": []`, `ebs_block_device = [{"volume_size": 2}]`, `"ebs_block_device": [{"volume_size": 2}]`},
		{`"name": "a", "ebs_block_device": {"volume_size": 1}, "ebs_block_device": {"volume_size": 2}`, `name = "b"`, `"name": "b", "ebs_block_device": {"volume_size": 1}, "ebs_block_device": {"volume_size": 2}`},
	} {
		file := func(body string) string { return `{"resource": {"aws_instance": {"g": {` + body + `}}}}` }
		project := open(t, map[string]string{"main.tf.json": file(c.before)}, ".").Scope.Project
		edited, err := written(applied(t, project, []string{"resources[0].inputs." + c.edit}))
		if err != nil {
			t.Errorf("%s: %v", c.edit, err)
		} else if got := textsOf(edited)["main.tf.json"]; got != file(c.want) {
			t.Errorf("%s gives %s", c.edit, got)
		}
	}
}
