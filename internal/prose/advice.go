package prose

import (
	"strings"

	"formwork/internal/lazy"
)

var sentence = lazy.Regexp(`(?s).*?(?:\. |$)`)

// ForVisitors returns a message without its sentences about Formwork's own commands, which a website's visitor cannot run.
func ForVisitors(message string) string {
	const command = "`formwork "
	if !strings.Contains(message, command) {
		return message
	}
	kept, afterCommand := "", false
	for _, part := range sentence().FindAllString(message, -1) {
		if afterCommand = strings.Contains(part, command) || afterCommand && strings.HasPrefix(part, "Otherwise "); !afterCommand {
			kept += part
		}
	}
	return strings.TrimSpace(kept)
}
