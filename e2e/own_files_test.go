package e2e

import (
	"archive/zip"
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/cli"
)

// repository is a Git repository with a committed stack that has a child module.
type repository struct {
	t   testing.TB
	dir string
}

func newRepository(t testing.TB) repository {
	t.Helper()
	r := repository{t, filepath.Join(t.TempDir(), "shop")}
	if err := os.CopyFS(r.dir, os.DirFS("../internal/ownfiles/testdata/stack")); err != nil {
		t.Fatal(err)
	}
	r.git("init", "--quiet")
	r.git("add", ".")
	r.git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Start")
	return r
}

func (r repository) git(args ...string) string {
	r.t.Helper()
	output, err := exec.Command("git", append([]string{"-C", r.dir}, args...)...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v: %s", args, err, output)
	}
	return string(output)
}

var changedLine = regexp.MustCompile(`(?m)^([+-]($|[^+-].*)|\+\+\+ .*)$`)

func (r repository) wantDiff(want ...string) {
	r.t.Helper()
	r.git("add", "--intent-to-add", ".")
	if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(changedLine.FindAllString(r.git("diff"), -1), "\n")); diff != "" {
		r.t.Errorf("git diff (-want +got):\n%s", diff)
	}
}

func (r repository) replace(name, old, with string) {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	if err == nil {
		err = os.WriteFile(filepath.Join(r.dir, name), []byte(strings.Replace(string(text), old, with, 1)), 0o644)
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

// formworkEdit runs the command until the test ends, and returns the address that it prints.
func formworkEdit(t testing.TB, path string) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	done := make(chan int)
	go func() {
		status := cli.Run(ctx, []string{"edit", path, "--no-open", "--addr", "127.0.0.1:0", "--catalog", t.TempDir()}, nil, stdout, stdout)
		_ = stdout.Close()
		done <- status
	}()
	t.Cleanup(func() {
		stop()
		<-done
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), " at http"); found {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return "http" + address
		}
		t.Log(lines.Text())
	}
	t.Fatal("it printed no address")
	return ""
}

func (v *visitor) saveToDisk(shown string) {
	v.t.Helper()
	v.press("Control+s")
	v.sees("#save-lines", shown)
	v.press("Enter")
	v.sees("#saved", "No unsaved changes")
}

func TestEditSavesTheLinesThatWereMeant(t *testing.T) {
	r := newRepository(t)
	address := formworkEdit(t, r.dir)
	v := newVisitor(t)
	v.edit(address)
	v.goTo("aws_instance.web")
	v.fill("instance_type", "t3.large")
	v.goTo("aws_vpc.main")
	v.must(v.page.GetByLabel("Name in code").Fill("shop"))
	v.must(v.page.Locator("#form").GetByText("Add a moved block").Click())
	v.addResource("aws_sqs_queue", "mail")
	v.goTo("jobs")
	v.must(v.byID("heading").GetByText("Open").Click())
	v.sees("#code-lines", `resource "aws_sqs_queue" "this"`)
	v.fill("delay_seconds", "5")
	v.sees("#saved", "Unsaved changes")
	r.wantDiff()

	v.saveToDisk("+  delay_seconds = 5")
	r.wantDiff(
		"+++ b/main.tf",
		`-  instance_type = "t3.micro" // small, until the sale`, `+  instance_type = "t3.large" // small, until the sale`,
		`-resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }`, `+resource "aws_vpc" "shop" { cidr_block = "10.0.0.0/16" }`,
		"-  vpc_id     = aws_vpc.main.id", "-  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, 1)",
		"+  vpc_id     = aws_vpc.shop.id", "+  cidr_block = cidrsubnet(aws_vpc.shop.cidr_block, 8, 1)",
		"-  vpc_id = aws_vpc.main.id", "+  vpc_id = aws_vpc.shop.id",
		"+", `+resource "aws_sqs_queue" "mail" {}`, "+", "+moved {", "+  from = aws_vpc.main", "+  to   = aws_vpc.shop", "+}",
		"+++ b/modules/queue/main.tf", "-  name = var.name", "+  name          = var.name", "+  delay_seconds = 5",
	)

	for undo := v.byID("undo"); ; v.must(undo.Click()) {
		if disabled, _ := undo.GetAttribute("aria-disabled"); disabled == "true" {
			break
		}
	}
	v.sees("#saved", "Unsaved changes")
	v.saveToDisk("-  delay_seconds = 5")
	r.wantDiff()
}

func TestAChangeOnDiskAppearsAndOverwritesNothing(t *testing.T) {
	r := newRepository(t)
	address := formworkEdit(t, r.dir)
	v := newVisitor(t)
	v.edit(address)
	v.goTo("aws_instance.web")
	v.fill("instance_type", "t3.large")
	r.replace("outputs.tf", `"address"`, `"from_disk"`)
	v.sees("#outline", "from_disk")
	v.must(expect.Locator(v.control("instance_type")).ToHaveValue("t3.large"))

	r.replace("main.tf", "ami-0abc1234", "ami-0def5678")
	v.sees("#notices", "main.tf changed both here and on disk")
	v.click("Save…")
	v.sees("#status", "Nothing can be saved while main.tf differs on disk too")
	v.must(expect.Locator(v.control("instance_type")).ToHaveValue("t3.large"))
	r.wantDiff("+++ b/main.tf", `-  ami           = "ami-0abc1234"`, `+  ami           = "ami-0def5678"`, "+++ b/outputs.tf", `-output "address" {`, `+output "from_disk" {`)

	v.click("Take the disk's version")
	v.must(expect.Locator(v.control("ami")).ToHaveValue("ami-0def5678"))
	v.sees("#saved", "No unsaved changes")
}

func TestEditNeedsItsTokenAndStaysInItsFolder(t *testing.T) {
	r := newRepository(t)
	address := formworkEdit(t, filepath.Join(r.dir, "modules"))
	v := newVisitor(t)
	page, token, _ := strings.Cut(address, "?token=")
	v.visit(page)
	v.sees("main", "with its token")
	v.edit(address)
	status, err := v.page.Evaluate(`async token => (await fetch("/ui/disk/save", { method: "POST", headers: { "Formwork-Token": token }, body: JSON.stringify({
		formwork: 1, own: { language: "hcl", files: [{ name: "a.tf" }, { name: "../new.tf", text: "# new" }], saved: [{ name: "../new.tf", absent: true }] },
	}) })).status`, token)
	if v.must(err); status != 422 {
		t.Errorf("a path that leaves the folder gets %v", status)
	}
	r.wantDiff()
}

func TestAChosenFolderGivesAPatchAndSurvivesAReload(t *testing.T) {
	if *inFirefox {
		t.Skip("WebDriver BiDi can choose files, but no folder")
	}
	r := newRepository(t)
	v := newVisitor(t)
	v.visit("/")
	v.must(v.byID("file-folder").SetInputFiles(r.dir))
	v.awaitEditor()
	v.sees("#project-name", "shop")
	v.goTo("stage")
	v.sees("#code-lines", `description = "Which one"`)
	v.must(v.page.GetByLabel("Description").Fill("Which stage"))
	v.reloadOnceSaved("Which stage")
	v.must(v.byID("changes").Click())
	v.sees("#code-lines", `+    description = "Which stage"`)
	_, patch := v.download("Download patch")
	r.git("apply", patch)
	r.wantDiff("+++ b/variables.tf", `-    description = "Which one"`, `+    description = "Which stage"`)

	_, archive := v.download("Download")
	files := v.unzip(archive)
	for name, text := range files {
		if own, err := os.ReadFile(filepath.Join(r.dir, "..", name)); err != nil || string(own) != text || len(files) != 5 {
			t.Errorf("%s, one of %d files, is %s: %v", name, len(files), text, err)
		}
	}
}

func TestTypingInTheCodeOfAZip(t *testing.T) {
	archive, err := os.Create(filepath.Join(t.TempDir(), "mail.zip"))
	v := newVisitor(t)
	v.must(err)
	writer := zip.NewWriter(archive)
	entry, err := writer.Create("main.tf")
	v.must(err)
	_, err = io.WriteString(entry, "resource \"aws_sqs_queue\" \"q\" {\r\n  name = \"a\" # ours\r\n}\r\n")
	v.must(err)
	v.must(writer.Close())
	v.must(archive.Close())
	v.visit("/")
	v.must(v.byID("file").SetInputFiles(archive.Name()))
	v.awaitEditor()

	v.click("Edit")
	text := v.byID("code-text")
	v.must(expect.Locator(text).ToBeFocused())
	v.press("ArrowDown", "End")
	v.write("\n  delay_seconds = ")
	v.sees("#code-error", "main.tf, line 3")
	v.must(expect.Locator(v.control("name")).ToHaveValue("a"))
	v.write("7")
	v.must(expect.Locator(v.control("delay_seconds")).ToHaveValue("7"))
	v.must(expect.Locator(v.byID("code-error")).ToBeEmpty())
	v.fill("name", "b")
	const want = "resource \"aws_sqs_queue\" \"q\" {\n  name = \"b\" # ours\n  delay_seconds = 7\n}\n"
	v.must(expect.Locator(text).ToHaveValue(want))
	_, path := v.download("Download")
	if got := v.unzip(path)["mail/main.tf"]; got != strings.ReplaceAll(want, "\n", "\r\n") {
		t.Errorf("the file is %q", got)
	}
}
