package gitsource_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog/gitsource"
	"formwork/internal/gitaddress"
)

func TestARepositoryOfEitherHashIsCheckedOut(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repository := t.TempDir()
		git := func(args ...string) string {
			command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...)
			command.Dir = repository
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			return strings.TrimSpace(string(output))
		}
		git("init", "--quiet", "--object-format="+format)
		if err := os.WriteFile(filepath.Join(repository, "main.tf"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		// The link's target is the text of this file.
		if err := os.WriteFile(filepath.Join(repository, "target"), []byte("main.tf"), 0o600); err != nil {
			t.Fatal(err)
		}
		git("update-index", "--add", "--cacheinfo", "120000,"+git("hash-object", "-w", "target")+",a link.tf")
		git("commit", "--quiet", "--message=first")
		commit := git("rev-parse", "HEAD")
		for _, ref := range []string{"", commit, commit[:12]} {
			dir := t.TempDir()
			links, err := gitsource.Checkout(t.Context(), gitaddress.Address{Repo: "file://" + filepath.ToSlash(repository), Ref: ref}, dir)
			if _, missing := os.Stat(filepath.Join(dir, "main.tf")); err != nil || missing != nil {
				t.Errorf("%s at %q: %v, %v", format, ref, err, missing)
			}
			if info, err := os.Lstat(filepath.Join(dir, "a link.tf")); err != nil || !info.Mode().IsRegular() || len(links) != 1 || links["a link.tf"] != "main.tf" {
				t.Errorf("%s at %q: the link is %v, %v, with the targets %v", format, ref, info, err, links)
			}
		}
	}
}
