package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

func TestThreeSubnetsComeFromOneFormAndARuleSeesTheirVariable(t *testing.T) {
	rules := filepath.Join(t.TempDir(), "team.yaml")
	if err := os.WriteFile(rules, []byte("formworkRules: 2\nrules:\n  aws_subnet:\n    - {at: cidr_block, pattern: '^10\\.', message: Subnets lie in 10.0.0.0/8.}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	types, err := catalog.Open("").WithRules([]string{rules}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	serveAs(t, server.New(types, web.Static, server.Config{}), "")
	v := newVisitor(t)
	v.edit("/new/aws_subnet?target=hcl")
	v.fill("vpc_id", "vpc-1")
	v.click("Add variable")
	v.write("network")
	v.must(v.page.GetByLabel("Default").First().Fill("10.0.0.0/16"))

	v.goTo("subnet")
	v.click("Repeat")
	v.write("3")
	v.sees("#settings .preview", "3 instances")
	v.show("cidr_block")
	v.chooseInMenu("cidr_block", "Edit as an expression")
	for _, start := range []string{"cidrsu", "netw", ", 8, count.i"} {
		v.write(start)
		v.press("Enter")
	}
	v.write(")")
	for _, subnet := range []string{"10.0.0.0/24", "10.0.1.0/24", "10.0.2.0/24"} {
		v.sees("#form [data-control=expression][id$=cidr_block] .preview", subnet)
	}
	v.wantCode("cidrsubnet(var.network, 8, count.index)", "count = 3")
	v.sees("#problems-summary", "No problems")
	v.passesAxe("an expression")

	v.goTo("network")
	v.must(v.page.GetByLabel("Default").First().Fill("192.168.0.0/16"))
	v.sees("#problems-summary", "1 error")
	v.goTo("subnet")
	v.sees("#form [id$=cidr_block] .message", `Subnets lie in 10.0.0.0/8. In the instance [0], the value is "192.168.0.0/24", from the default of var.network.`)
}
