package highlight

import "strings"

type language struct {
	comment string
	// quotes are tried in order, so a longer opening comes before one that it starts with.
	quotes   []quote
	heredocs bool
	keywords []string
}

type quote struct {
	open, end string
	// raw strings give the backslash no meaning.
	raw bool
}

var (
	double    = quote{open: `"`, end: `"`}
	single    = quote{open: `'`, end: `'`}
	triple    = quote{open: `"""`, end: `"""`}
	constants = strings.Fields("true false null nil True False None undefined")
)

var languages = map[string]*language{
	".ts": {
		comment: "//", quotes: []quote{double, single, {open: "`", end: "`"}},
		keywords: strings.Fields("import export from as const new return function async await"),
	},
	".py": {
		comment: "#", quotes: []quote{{`r"""`, `"""`, true}, triple, double, single},
		keywords: strings.Fields("import from as lambda def return if else is not or and for in"),
	},
	".go": {
		comment: "//", quotes: []quote{double, single, {"`", "`", true}},
		keywords: strings.Fields("package import func return if else var for range map any error interface"),
	},
	".cs": {
		comment: "//", quotes: []quote{{`""""`, `""""`, true}, {`"""`, `"""`, true}, {`@"`, `"`, true}, double},
		keywords: strings.Fields("using var new return await async if else object string int double bool"),
	},
	".java": {
		comment: "//", quotes: []quote{triple, double},
		keywords: strings.Fields("package import public private static final class void var new return"),
	},
	".tf": {
		comment: "#", quotes: []quote{double}, heredocs: true,
		keywords: strings.Fields("terraform provider variable locals resource data module output"),
	},
	".tfvars": {comment: "#", quotes: []quote{double}, heredocs: true},
	".sh":     {comment: "#", quotes: []quote{double, {`'`, `'`, true}}, keywords: strings.Fields("case in esac set exit")},
	".json":   {quotes: []quote{double}},
}
