package editor

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// Diagram places each resource to the right of those that it refers to.
type Diagram struct {
	Shown         bool
	Columns, Rows int
	Nodes         []Node
	Edges         []Edge
}

// Node is a resource in the diagram.
type Node struct {
	Path, Name, Type string
	// Uses names the resources that it refers to.
	Uses        []string
	Column, Row int
	Selected    bool
}

// Edge leads from a resource to one that refers to it. Both are positions in Nodes.
type Edge struct{ From, To int }

func (o overview) diagram() Diagram {
	d := Diagram{Shown: o.showsDiagram}
	if !d.Shown {
		return d
	}
	// reached holds the nodes that each item stands for. A resource is its own node.
	// A local has none, and stands for the resources that it refers to.
	reached := map[string][]int{}
	order := o.scope.Order()
	for _, item := range order {
		var used []int
		for _, dependency := range o.scope.Dependencies(item) {
			used = append(used, reached[dependency.String()]...)
		}
		slices.Sort(used)
		if used = slices.Compact(used); item.InLocal() {
			reached[item.String()] = used
		} else if resource := o.project.ResourceAt(item); !resource.IsSetup() {
			reached[item.String()] = []int{len(d.Nodes)}
			d.add(Node{Path: item.String(), Name: resource.Name, Type: model.TokenName(resource.Type), Selected: slices.Equal(item, o.selected)}, used)
		}
	}
	d.arrange()
	return d
}

func (d *Diagram) add(node Node, used []int) {
	for _, from := range used {
		node.Column, node.Uses = max(node.Column, d.Nodes[from].Column+1), append(node.Uses, d.Nodes[from].Name)
		d.Edges = append(d.Edges, Edge{From: from, To: len(d.Nodes)})
	}
	d.Nodes, d.Columns = append(d.Nodes, node), max(d.Columns, node.Column+1)
}

// arrange keeps each node near the row of the last one that it uses, so that few edges cross.
func (d *Diagram) arrange() {
	columns, nearest := make([][]int, d.Columns), make([]int, len(d.Nodes))
	for i, node := range d.Nodes {
		columns[node.Column], nearest[i] = append(columns[node.Column], i), i
	}
	for _, edge := range d.Edges {
		if d.Nodes[edge.From].Column == d.Nodes[edge.To].Column-1 {
			nearest[edge.To] = edge.From
		}
	}
	for _, column := range columns {
		slices.SortStableFunc(column, func(a, b int) int { return cmp.Compare(d.Nodes[nearest[a]].Row, d.Nodes[nearest[b]].Row) })
		for row, i := range column {
			d.Nodes[i].Row = row
		}
		d.Rows = max(d.Rows, len(column))
	}
}
