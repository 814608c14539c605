package term

// Function is what a Call can call. Unless a comment says otherwise it means exactly what Terraform's function of
// that name does, failures included. An emitter writes the language's own idiom where that means the same, and
// otherwise calls a helper.
type Function struct {
	// Signature gives the types that arguments and result have. T is any one type, which may be nullable or dynamic,
	// and N is integer or number. An argument has exactly the type that is stated: `any` means a dynamic one.
	Signature string
	MayFail   bool
}

// Functions holds them by name.
var Functions = map[string]Function{
	// Fractions are worked out on the shortest decimal digits of each operand, so that 0.1 + 0.2 is 0.3.
	"add":      {"(number, number) number", false},
	"subtract": {"(number, number) number", false},
	"multiply": {"(number, number) number", false},
	"divide":   {"(number, number) number", true},
	"modulo":   {"(number, number) number", true},
	"abs":      {"(N) N", false},
	"ceil":     {"(number) number", false},
	"floor":    {"(number) number", false},
	"log":      {"(number, number) number", true},
	"pow":      {"(number, number) number", true},
	"signum":   {"(number) integer", true},
	"parseint": {"(text, integer) number", true},
	"max":      {"(N, N...) N", false},
	"min":      {"(N, N...) N", false},
	"maxof":    {"(list<N>) N", true}, // max(list...)
	"minof":    {"(list<N>) N", true},
	"sum":      {"(list<number>) number", true},

	"lower":       {"(text) text", false},
	"upper":       {"(text) text", false},
	"title":       {"(text) text", false},
	"trim":        {"(text, text) text", false},
	"trimprefix":  {"(text, text) text", false},
	"trimsuffix":  {"(text, text) text", false},
	"trimspace":   {"(text) text", false},
	"chomp":       {"(text) text", false},
	"indent":      {"(integer, text) text", true},
	"strlen":      {"(text) integer", false}, // length() of text, in grapheme clusters
	"strrev":      {"(text) text", false},
	"substr":      {"(text, integer, integer) text", false},
	"split":       {"(text, text) list<text>", false},
	"join":        {"(text, list<text>) text", false},
	"replace":     {"(text, text, text) text", false}, // never takes the second for a pattern
	"startswith":  {"(text, text) boolean", false},
	"endswith":    {"(text, text) boolean", false},
	"strcontains": {"(text, text) boolean", false},
	"format":      {"(text, any...) text", true},
	"formatlist":  {"(text, any...) list<text>", true},
	"basename":    {"(text) text", false},
	"dirname":     {"(text) text", false},

	// A match is the list of its groups, with the whole match first and null for a group that took no part.
	// Matches are found as in Go, where an empty one right after another does not count.
	"matches":      {"(pattern, text) boolean", false},
	"firstmatch":   {"(pattern, text) list<nullable text>", true},
	"allmatches":   {"(pattern, text) list<list<nullable text>>", false},
	"regexreplace": {"(pattern, text, text) text", false}, // in the last, ${1} is a group, $$ is $, and no other $ occurs

	"base64encode": {"(text) text", false},
	"base64decode": {"(text) text", true},
	"urlencode":    {"(text) text", false},
	"urldecode":    {"(text) text", true},
	"jsonencode":   {"(any) text", false},
	"jsondocument": {"(any) text", false}, // JSON that a provider parses, so that any spelling will do
	"jsondecode":   {"(text) any", true},
	"csvdecode":    {"(text) list<map<text>>", true},
	// The first argument is a literal md5, sha1, sha256 or sha512, and the second a literal hex or base64.
	"digest":     {"(text, text, text) text", false},
	"filedigest": {"(text, text, text) text", true},
	"uuid":       {"() text", false},
	"uuidv5":     {"(text, text) text", true},
	"timestamp":  {"() text", false},
	"timeadd":    {"(text, text) text", true},
	"timecmp":    {"(text, text) integer", true},
	"formatdate": {"(text, text) text", true},

	// A relative path starts at the working folder, which is the project's. A leading ~ is the home folder.
	"file":       {"(text) text", true},
	"filebase64": {"(text) text", true},
	"fileexists": {"(text) boolean", true},
	"fileset":    {"(text, text) list<text>", true},
	"abspath":    {"(text) text", false},
	"pathexpand": {"(text) text", true},
	// The file's only directives are ${name}, with or without spaces around the name, $${ and %%{. It fails for any other.
	"templatefile": {"(text, map<text>) text", true},

	"cidrhost":     {"(text, number) text", true},
	"cidrnetmask":  {"(text) text", true},
	"cidrsubnet":   {"(text, integer, integer) text", true},
	"cidrsubnets":  {"(text, integer...) list<text>", true},
	"cidrcontains": {"(text, text) boolean", true},

	"equal":    {"(any, any) boolean", false},            // deep; an integer equals the same number, and a record the same map
	"size":     {"(list<T> or map<T>) integer", false},   // length() of a collection
	"length":   {"(any) integer", true},                  // of text or a collection
	"get":      {"(any, any) any", true},                 // value[key], with the key converted as Terraform does
	"entries":  {"(any) list<list<any>>", true},          // the [key, value] pairs of a list or a map, as a loop meets them
	"items":    {"(any) list<any>", true},                // the values of those pairs
	"splat":    {"(any) list<any>", false},               // value[*]: a list itself, none for null, and otherwise a list of one
	"has":      {"(map<T>, text) boolean", false},        // whether the key is there, be its value null
	"lookup":   {"(map<T>, text, T) T", false},           // the default only for a key that is not there
	"find":     {"(map<T>, text) nullable T", false},     // null for a key that is not there
	"at":       {"(list<T>, integer) nullable T", false}, // null for a position that is not there
	"keys":     {"(map<T>) list<text>", false},
	"values":   {"(map<T>) list<T>", false},
	"merge":    {"(map<T>, map<T>...) map<T>", false},
	"mergeall": {"(list<map<T>>) map<T>", false}, // merge(list...)
	"zipmap":   {"(list<text>, list<T>) map<T>", true},

	"alltrue":      {"(list<boolean>) boolean", false},
	"anytrue":      {"(list<boolean>) boolean", false},
	"chunklist":    {"(list<T>, integer) list<list<T>>", true},
	"coalesce":     {"(nullable T...) T", true}, // the first that is neither null nor empty text
	"coalescelist": {"(list<T>...) list<T>", true},
	"compact":      {"(list<text> or list<nullable text>) list<text>", false},
	"concat":       {"(list<T>, list<T>...) list<T>", false},
	"concatall":    {"(list<list<T>>) list<T>", false}, // concat(list...)
	"contains":     {"(list<T>, T) boolean", false},
	"distinct":     {"(list<T>) list<T>", false},
	"element":      {"(list<T>, integer) T", true},
	"flatten":      {"(any) list<any>", true},
	"index":        {"(list<T>, T) integer", true},
	"one":          {"(list<T>) nullable T", true},
	"range":        {"(N, N, N) list<N>", true}, // start, limit and step
	"reverse":      {"(list<T>) list<T>", false},
	"slice":        {"(list<T>, integer, integer) list<T>", true},
	"sort":         {"(list<text>) list<text>", false},
	"toset":        {"(list<T>) list<T>", false}, // each once: text by code points, numbers by size, false before true, then null. Others stay in order.
	"transpose":    {"(map<list<text>>) map<list<text>>", false},
}
