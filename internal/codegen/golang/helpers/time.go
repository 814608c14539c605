package helpers

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// helper: timestamp

func timestamp() string {
	return time.Now().UTC().Format(time.RFC3339)
}

// helper: parseTime

// parseTime is stricter than time.Parse, which takes one digit for the hour.
func parseTime(text string) time.Time {
	if !regexp.MustCompile(`T\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]([01]\d|2[0-3]):[0-5]\d)$`).MatchString(text) {
		fail("%q is not a time such as 2030-01-31T12:00:00Z", text)
	}
	return must(time.ParseInLocation(time.RFC3339, text, time.UTC))
}

// helper: timeAdd

func timeAdd(start, duration string) string {
	return parseTime(start).Add(must(time.ParseDuration(duration))).Format(time.RFC3339)
}

// helper: timeCompare

func timeCompare(a, b string) int {
	return must(time.Parse(time.RFC3339, a)).Compare(must(time.Parse(time.RFC3339, b)))
}

// helper: formatDate

// formatDate takes Terraform's layouts, such as YYYY-MM-DD.
func formatDate(layout, when string) string {
	moment := parseTime(when)
	layouts := map[string]string{
		"YYYY": "2006", "YY": "06", "MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1", "DD": "02", "D": "2",
		"EEEE": "Monday", "EEE": "Mon", "hh": "15", "HH": "03", "H": "3", "AA": "PM", "aa": "pm", "mm": "04", "m": "4",
		"ss": "05", "s": "5", "ZZZZZ": "-07:00", "ZZZZ": "-0700", "ZZZ": "-0700", "Z": "Z07:00",
	}
	tokens := regexp.MustCompile(`''|'(?:[^']|'')*'?|Y+|M+|D+|E+|h+|H+|A+|a+|m+|s+|Z+|[A-Za-z]`)
	return tokens.ReplaceAllStringFunc(layout, func(token string) string {
		switch {
		case token == "''":
			return "'"
		case len(token) > 1 && token[0] == '\'' && strings.HasSuffix(token, "'"):
			return strings.ReplaceAll(token[1:len(token)-1], "''", "'")
		case token == "h":
			return strconv.Itoa(moment.Hour())
		case token == "ZZZ" && moment.Format("-0700") == "+0000":
			return "UTC"
		case layouts[token] == "":
			fail("%q has no meaning in a date's layout", token)
		}
		return moment.Format(layouts[token])
	})
}
