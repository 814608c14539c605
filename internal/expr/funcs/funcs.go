// Package funcs holds Terraform's built-in functions. None reads the clock or the environment, and
// files are read only through the evaluator.
package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// ByName holds the functions whose result depends on their arguments alone.
var ByName = map[string]Function{
	"abs":      {Function: stdlib.AbsoluteFunc},
	"ceil":     {Function: stdlib.CeilFunc},
	"floor":    {Function: stdlib.FloorFunc},
	"log":      {Function: stdlib.LogFunc},
	"max":      {Function: stdlib.MaxFunc, Infer: always(cty.Number)},
	"min":      {Function: stdlib.MinFunc, Infer: always(cty.Number)},
	"parseint": {Function: stdlib.ParseIntFunc, Cost: parseCost, Infer: always(cty.Number)},
	"pow":      {Function: stdlib.PowFunc},
	"signum":   {Function: stdlib.SignumFunc},
	"sum":      {Function: sum, Numeric: everyArgument, Infer: always(cty.Number)},

	"chomp":       {Function: stdlib.ChompFunc},
	"endswith":    {Function: endsWith},
	"format":      {Function: stdlib.FormatFunc, Cost: formatCost, Numeric: numericVerb, Infer: always(cty.String)},
	"formatlist":  {Function: stdlib.FormatListFunc, Cost: formatListCost, Numeric: numericVerb, Infer: always(cty.List(cty.String))},
	"indent":      {Function: stdlib.IndentFunc, Cost: indentCost},
	"join":        {Function: stdlib.JoinFunc, Converts: true, Cost: joinCost, Infer: always(cty.String)},
	"lower":       {Function: stdlib.LowerFunc},
	"regex":       {Function: stdlib.RegexFunc, Cost: regexCost},
	"regexall":    {Function: stdlib.RegexAllFunc, Cost: regexAllCost, Infer: always(cty.List(anyType))},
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
	"chunklist":       {Function: stdlib.ChunklistFunc, Converts: true, Infer: listOfLists},
	"coalesce":        {Function: coalesce, Converts: true, Infer: oneOfAll, Doubts: anyVague},
	"coalescelist":    {Function: stdlib.CoalesceListFunc, Selects: true, Infer: listOfAll},
	"compact":         {Function: stdlib.CompactFunc, Converts: true},
	"concat":          {Function: stdlib.ConcatFunc, Converts: true, Infer: listOfAll},
	"contains":        {Function: contains, Cost: searchCost, Infer: always(cty.Bool)},
	"distinct":        {Function: stdlib.DistinctFunc, Converts: true, Cost: pairsCost, Infer: listOfFirst},
	"element":         {Function: stdlib.ElementFunc, Selects: true, Infer: anyElement},
	"flatten":         {Function: stdlib.FlattenFunc, Infer: flattened},
	"index":           {Function: index, Cost: searchCost, Infer: always(cty.Number)},
	"keys":            {Function: stdlib.KeysFunc, Selects: true, Infer: always(cty.List(cty.String))},
	"length":          {Function: length},
	"lookup":          {Function: lookup, Selects: true, Cost: defaultCost, Infer: lookedUp, Doubts: defaultOfUnknown},
	"matchkeys":       {Function: matchKeys, Converts: true, Cost: pairsCost, Infer: listOfFirst},
	"merge":           {Function: stdlib.MergeFunc, Selects: true, Infer: merged},
	"one":             {Function: one, Selects: true, Infer: anyElement},
	"range":           {Function: stdlib.RangeFunc, Infer: always(cty.List(cty.Number))}, // it stops at 1024 items, in Terraform too
	"reverse":         {Function: stdlib.ReverseListFunc, Selects: true, Infer: listOfFirst},
	"setintersection": {Function: stdlib.SetIntersectionFunc, Converts: true, Cost: pairsCost, Infer: setOfAll},
	"setproduct":      {Function: stdlib.SetProductFunc, Converts: true, Cost: productCost, Infer: product},
	"setsubtract":     {Function: stdlib.SetSubtractFunc, Converts: true, Cost: pairsCost, Infer: setOfAll},
	"setunion":        {Function: stdlib.SetUnionFunc, Converts: true, Cost: pairsCost, Infer: setOfAll},
	"slice":           {Function: stdlib.SliceFunc, Selects: true, Infer: listOfFirst},
	"sort":            {Function: stdlib.SortFunc, Converts: true},
	"transpose":       {Function: transpose, Converts: true, Cost: transposeCost},
	"values":          {Function: stdlib.ValuesFunc, Selects: true, Infer: listOfFirst},
	"zipmap":          {Function: stdlib.ZipmapFunc, Converts: true, Infer: mapOfSecond},

	"tobool":   {Function: to(cty.Bool)},
	"tolist":   {Function: to(cty.List(anyType)), Converts: true, Infer: listOfFirst},
	"tomap":    {Function: to(cty.Map(anyType)), Converts: true, Infer: mapOfFirst},
	"tonumber": {Function: to(cty.Number), Numeric: everyArgument},
	"toset":    {Function: to(cty.Set(anyType)), Converts: true, Cost: pairsCost, Infer: setOfAll},
	"tostring": {Function: to(cty.String)},

	"can": {Function: can},
	"try": {Function: try},

	"ephemeralasnull": {Function: ephemeralAsNull},
	"issensitive":     {Function: isSensitive},
	"nonsensitive":    {Function: nonSensitive, Selects: true},
	"sensitive":       {Function: sensitive, Selects: true},

	"basename": {Function: baseName},
	"dirname":  {Function: dirName},

	"base64decode": {Function: base64Decode},
	"base64encode": {Function: ofText(inBase64)},
	"csvdecode":    {Function: stdlib.CSVDecodeFunc, Cost: tableCost, Infer: always(cty.List(anyType))},
	"jsondecode":   {Function: stdlib.JSONDecodeFunc, Cost: decodeCost},
	"jsonencode":   {Function: stdlib.JSONEncodeFunc, Infer: always(cty.String)},
	"urldecode":    {Function: urlDecode},
	"urlencode":    {Function: urlEncode},

	"base64sha256": {Function: ofText(sha256Base64)},
	"base64sha512": {Function: ofText(sha512Base64)},
	"md5":          {Function: ofText(md5Hex)},
	"sha1":         {Function: ofText(sha1Hex)},
	"sha256":       {Function: ofText(sha256Hex)},
	"sha512":       {Function: ofText(sha512Hex)},

	"formatdate": {Function: stdlib.FormatDateFunc},
	"timeadd":    {Function: stdlib.TimeAddFunc},
	"timecmp":    {Function: timeCmp},

	"cidrcontains": {Function: cidrContains},
	"cidrhost":     {Function: cidrHost},
	"cidrnetmask":  {Function: cidrNetmask},
	"cidrsubnet":   {Function: cidrSubnet},
	"cidrsubnets":  {Function: cidrSubnets, Infer: always(cty.List(cty.String))},
}

// WithHost holds the other functions. Those that are only declared give an unknown value of their type.
var WithHost = map[string]Function{
	"file":             file,
	"filebase64":       ofFile(inBase64),
	"filebase64sha256": ofFile(sha256Base64),
	"filebase64sha512": ofFile(sha512Base64),
	"filemd5":          ofFile(md5Hex),
	"filesha1":         ofFile(sha1Hex),
	"filesha256":       ofFile(sha256Hex),
	"filesha512":       ofFile(sha512Hex),
	"fileexists":       fileExists,
	"templatefile":     templateFile,
	"templatestring":   templateString,

	// These differ from run to run, or from machine to machine.
	"abspath":       unrun(cty.String, text("path")),
	"bcrypt":        bcrypt,
	"pathexpand":    unrun(cty.String, text("path")),
	"plantimestamp": unrun(cty.String),
	"timestamp":     unrun(cty.String),
	"uuid":          unrun(cty.String),

	// Package large has the bodies of these.
	"base64gunzip":     unrun(cty.String, text("string")),
	"base64gzip":       unrun(cty.String, text("string")),
	"fileset":          unrun(cty.Set(cty.String), text("path"), text("pattern")),
	"rsadecrypt":       unrun(cty.String, text("ciphertext"), text("privatekey")),
	"textdecodebase64": unrun(cty.String, text("string"), text("encoding")),
	"textencodebase64": unrun(cty.String, text("string"), text("encoding")),
	"uuidv5":           unrun(cty.String, text("namespace"), text("name")),
	"yamldecode":       unrun(anyType, text("string")),
	"yamlencode":       unrun(cty.String, anything("value", false)),
}

// Find returns the built-in function of that name.
func Find(name string) (Function, bool) {
	if found, isPure := ByName[name]; isPure {
		return found, true
	}
	found, isBuiltIn := WithHost[name]
	return found, isBuiltIn
}
