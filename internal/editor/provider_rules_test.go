package editor_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/editor"
)

func TestAProvidersRulesShapeTheControls(t *testing.T) {
	f := open(t, "  ip: {type: azurerm_public_ip}")
	if method := f.field("allocation_method"); method.Control != editor.SelectControl || len(method.Options) != 3 || method.Options[1].Label != "Static" {
		t.Errorf("allocation_method is a %v with %v", method.Control, method.Options)
	}
	f = open(t, "  link: {type: azurerm_subnet_route_table_association}")
	if hint := f.field("subnet_id").Placeholder; !strings.Contains(hint, "/providers/Microsoft.Network/virtualNetworks/") {
		t.Errorf("subnet_id has the placeholder %q", hint)
	}
}

// An event hub takes namespace_id or namespace_name, and also namespace_id or resource_group_name.
func TestAFieldInTwoGroupsHasOneControl(t *testing.T) {
	f := open(t, "  hub: {type: azurerm_eventhub, properties: {namespace_id: a}}")
	controls := slices.DeleteFunc(allFields(f.View().Body), func(field *editor.Field) bool { return field.Path != f.path("namespace_id") })
	if len(controls) != 1 {
		t.Errorf("namespace_id has %d controls", len(controls))
	}
	f = open(t, "  hub: {type: azurerm_eventhub, properties: {namespace_name: a}}")
	if said := f.View().Body.Messages; len(said) != 1 || said[0].Text != "Choose one of namespace_id or resource_group_name." {
		t.Errorf("the form says %+v", said)
	}
}
