package standin

import "strings"

var escaper = strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;", `"`, "&#34;")

// EscapeString is that of package html, which would bring its table of 2,000 entities along.
func EscapeString(text string) string { return escaper.Replace(text) }
