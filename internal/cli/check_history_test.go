package cli_test

import (
	"strings"
	"testing"
)

func TestMovesAndImportsMustFitTheInstances(t *testing.T) {
	const queues = `variable "n" { type = number }
resource "aws_sqs_queue" "counted" { count = 2 }
resource "aws_sqs_queue" "keyed" { for_each = toset(["a", "é"]) }
resource "aws_sqs_queue" "unknown" { count = var.n }
`
	imported := func(to string) string { return "import {\n  to = aws_sqs_queue." + to + "\n  id = \"x\"\n}\n" }
	moved := func(from, to string) string {
		return "moved {\n  from = aws_sqs_queue." + from + "\n  to = aws_sqs_queue." + to + "\n}\n"
	}
	for block, want := range map[string]string{
		imported("counted[1]"):            "",
		imported(`keyed["é"]`):            "",
		imported("unknown[7]"):            "",
		moved("counted[2]", "counted[1]"): "",
		moved("keyed[0]", `keyed["a"]`):   "",
		imported("counted[2]"):            "An import block names aws_sqs_queue.counted[2]",
		imported(`counted["a"]`):          `An import block names aws_sqs_queue.counted["a"]`,
		imported(`keyed["zzz"]`):          `An import block names aws_sqs_queue.keyed["zzz"]`,
		moved("counted[0]", "counted[1]"): "A moved block moves aws_sqs_queue.counted[0] away",
	} {
		got := run(t, "", "generate", terraformFolder(t, "main.tf", queues+block), "--target", "typescript")
		if (got.status == 0) != (want == "") || !strings.Contains(got.stderr, want) {
			t.Errorf("%s\ngives status %d and %s", block, got.status, got.stderr)
		}
	}
}
