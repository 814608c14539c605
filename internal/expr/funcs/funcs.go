// Package funcs holds those of Terraform's functions whose result depends on their arguments alone.
// None reads a file, the clock or the environment.
package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Function is a function with what calling it costs beyond reading its arguments once.
type Function struct {
	function.Function
	// Converts marks a function that unifies the types of its arguments' parts.
	Converts bool
	// Cost estimates the steps of a call from above, before it is made. It may stop counting past limit.
	Cost func(arguments []cty.Value, limit int) int
}

// ByName holds every function but `can` and `try`, which take expressions.
var ByName = map[string]Function{
	"abs":      {Function: stdlib.AbsoluteFunc},
	"ceil":     {Function: stdlib.CeilFunc},
	"floor":    {Function: stdlib.FloorFunc},
	"log":      {Function: stdlib.LogFunc},
	"max":      {Function: stdlib.MaxFunc},
	"min":      {Function: stdlib.MinFunc},
	"parseint": {Function: stdlib.ParseIntFunc, Cost: parseCost},
	"pow":      {Function: stdlib.PowFunc},
	"signum":   {Function: stdlib.SignumFunc},
	"sum":      {Function: sum},

	"chomp":       {Function: stdlib.ChompFunc},
	"endswith":    {Function: endsWith},
	"format":      {Function: stdlib.FormatFunc, Cost: formatCost},
	"formatlist":  {Function: stdlib.FormatListFunc, Cost: formatListCost},
	"indent":      {Function: stdlib.IndentFunc, Cost: indentCost},
	"join":        {Function: stdlib.JoinFunc, Converts: true, Cost: joinCost},
	"lower":       {Function: stdlib.LowerFunc},
	"regex":       {Function: stdlib.RegexFunc, Cost: regexCost},
	"regexall":    {Function: stdlib.RegexAllFunc, Cost: regexAllCost},
	"replace":     {Function: replace, Cost: replaceCost},
	"split":       {Function: stdlib.SplitFunc, Cost: splitCost},
	"startswith":  {Function: startsWith},
	"strcontains": {Function: strContains},
	"strrev":      {Function: stdlib.ReverseFunc},
	"substr":      {Function: stdlib.SubstrFunc},
	"title":       {Function: stdlib.TitleFunc},
	"trim":        {Function: stdlib.TrimFunc, Cost: trimCost},
	"trimprefix":  {Function: stdlib.TrimPrefixFunc},
	"trimspace":   {Function: stdlib.TrimSpaceFunc},
	"trimsuffix":  {Function: stdlib.TrimSuffixFunc},
	"upper":       {Function: stdlib.UpperFunc},

	"alltrue":         {Function: allTrue, Converts: true},
	"anytrue":         {Function: anyTrue, Converts: true},
	"chunklist":       {Function: stdlib.ChunklistFunc, Converts: true},
	"coalesce":        {Function: coalesce, Converts: true},
	"coalescelist":    {Function: stdlib.CoalesceListFunc},
	"compact":         {Function: stdlib.CompactFunc, Converts: true},
	"concat":          {Function: stdlib.ConcatFunc, Converts: true},
	"contains":        {Function: contains, Cost: searchCost},
	"distinct":        {Function: stdlib.DistinctFunc, Converts: true, Cost: pairsCost},
	"element":         {Function: stdlib.ElementFunc},
	"flatten":         {Function: stdlib.FlattenFunc},
	"index":           {Function: index, Cost: searchCost},
	"keys":            {Function: stdlib.KeysFunc},
	"length":          {Function: length},
	"lookup":          {Function: lookup, Converts: true},
	"merge":           {Function: stdlib.MergeFunc},
	"one":             {Function: one},
	"range":           {Function: stdlib.RangeFunc}, // it stops at 1024 items, in Terraform too
	"reverse":         {Function: stdlib.ReverseListFunc},
	"setintersection": {Function: stdlib.SetIntersectionFunc, Converts: true, Cost: pairsCost},
	"setproduct":      {Function: stdlib.SetProductFunc, Converts: true, Cost: productCost},
	"setsubtract":     {Function: stdlib.SetSubtractFunc, Converts: true, Cost: pairsCost},
	"setunion":        {Function: stdlib.SetUnionFunc, Converts: true, Cost: pairsCost},
	"slice":           {Function: stdlib.SliceFunc},
	"sort":            {Function: stdlib.SortFunc, Converts: true},
	"values":          {Function: stdlib.ValuesFunc},
	"zipmap":          {Function: stdlib.ZipmapFunc, Converts: true},

	"tobool":   {Function: stdlib.MakeToFunc(cty.Bool)},
	"tolist":   {Function: stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), Converts: true},
	"tomap":    {Function: stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)), Converts: true},
	"tonumber": {Function: stdlib.MakeToFunc(cty.Number)},
	"toset":    {Function: stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), Converts: true, Cost: pairsCost},
	"tostring": {Function: stdlib.MakeToFunc(cty.String)},

	"nonsensitive": {Function: identity}, // what it was given still stays out of messages

	"base64decode": {Function: base64Decode},
	"base64encode": {Function: base64Encode},
	"jsondecode":   {Function: stdlib.JSONDecodeFunc, Cost: decodeCost},
	"jsonencode":   {Function: stdlib.JSONEncodeFunc},
	"urlencode":    {Function: urlEncode},

	"formatdate": {Function: stdlib.FormatDateFunc},
	"timeadd":    {Function: stdlib.TimeAddFunc},
	"timecmp":    {Function: timeCmp},

	"cidrhost":    {Function: cidrHost},
	"cidrnetmask": {Function: cidrNetmask},
	"cidrsubnet":  {Function: cidrSubnet},
}

// HasItems reports whether v is a list, set or tuple whose items are at hand.
func HasItems(v cty.Value) bool {
	t := v.Type()
	return v.IsKnown() && !v.IsNull() && (t.IsListType() || t.IsSetType() || t.IsTupleType())
}

// define makes a function whose arguments are neither null nor unknown themselves.
func define(result cty.Type, body func(args []cty.Value) (cty.Value, error), parameters ...cty.Type) function.Function {
	spec := &function.Spec{
		Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return body(args) },
	}
	for _, t := range parameters {
		spec.Params = append(spec.Params, function.Parameter{Name: "value", Type: t})
	}
	return function.New(spec)
}
