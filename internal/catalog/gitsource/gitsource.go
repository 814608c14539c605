// Package gitsource gets one revision of a repository, with the `git` program and its user's credentials.
package gitsource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"formwork/internal/catalog/symlinks"
	"formwork/internal/gitaddress"
	"formwork/internal/lazy"
)

var (
	// A ref is passed as a refspec, in which these would mean more than a name.
	notARef     = regexp.MustCompile(`^[-+^]|[:*\s]`)
	commitID    = lazy.Regexp(`^[0-9a-fA-F]{4,64}$`)
	credentials = regexp.MustCompile(`(https?://)[^/\s]*@`)
)

// Public returns the source without any password or token, fit to be stored and shown.
func Public(source gitaddress.Address) (gitaddress.Address, error) {
	if !strings.Contains(source.Repo, "://") {
		return source, nil
	}
	address, err := url.Parse(source.Repo)
	if err != nil {
		// The error would quote the address.
		return gitaddress.Address{}, errors.New("the Git address is not a valid URL")
	}
	if address.User == nil {
		return source, nil
	}
	// Over HTTP, tokens are often given as the user's name.
	if address.User = url.User(address.User.Username()); !strings.Contains(address.Scheme, "ssh") {
		address.User = nil
	}
	source.Repo = address.String()
	return source, nil
}

// Checkout fills the empty folder dir with the source's repository at its ref, or else at its default branch.
// It writes each symbolic link as a plain file, and returns their targets.
func Checkout(ctx context.Context, source gitaddress.Address, dir string) (symlinks.Targets, error) {
	if strings.HasPrefix(source.Repo, "-") || source.Repo == "" {
		return nil, errors.New("this is not the address of a Git repository")
	}
	if notARef.MatchString(source.Ref) {
		return nil, fmt.Errorf("%q is not a tag, a branch or a commit", source.Ref)
	}
	if err := checkout(ctx, source, dir, "sha1"); err != nil {
		// Git fetches only into a repository that names objects as the other one does, and tells of a mismatch only in words.
		if ctx.Err() != nil || os.RemoveAll(filepath.Join(dir, ".git")) != nil || checkout(ctx, source, dir, "sha256") != nil {
			return nil, err
		}
	}
	return linksIn(ctx, dir)
}

// linkMode is the mode that Git records for a symbolic link.
const linkMode = "120000"

func linksIn(ctx context.Context, dir string) (symlinks.Targets, error) {
	listing, err := output(ctx, dir, nil, "ls-files", "--stage", "-z")
	if err != nil {
		return nil, err
	}
	targets := symlinks.Targets{}
	for entry := range strings.SplitSeq(listing, "\x00") {
		if details, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(details, linkMode) {
			target, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			targets[name] = string(target)
		}
	}
	return targets, nil
}

func checkout(ctx context.Context, source gitaddress.Address, dir, objectFormat string) error {
	// Unlike its flag, Git's variable for this is passed over by releases that know only SHA-1.
	if err := git(ctx, dir, []string{"GIT_DEFAULT_HASH=" + objectFormat}, "init", "--quiet", "--template="); err != nil {
		return err
	}
	revision := "FETCH_HEAD"
	err := git(ctx, dir, nil, "fetch", "--quiet", "--depth=1", "--no-tags", "--", source.Repo, cmp.Or(source.Ref, "HEAD"))
	if err != nil && commitID().MatchString(source.Ref) {
		// No server gives out a commit by a short ID, and some not even by the whole one.
		revision = source.Ref
		err = git(ctx, dir, nil, "fetch", "--quiet", "--tags", "--", source.Repo, "+refs/heads/*:refs/remotes/origin/*")
		if err == nil && git(ctx, dir, nil, "cat-file", "-e", revision+"^{commit}") != nil {
			err = fmt.Errorf("the repository has no tag, branch or commit %s", revision)
		}
	}
	if err != nil {
		return err
	}
	return git(ctx, dir, nil, "checkout", "--quiet", "--detach", revision, "--")
}

var unattended = []string{
	"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never",
	// ssh then puts every question to a program that fails.
	"SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force",
	// Other transports run the command that the address names.
	"GIT_ALLOW_PROTOCOL=file:git:http:https:ssh",
	"GIT_LFS_SKIP_SMUDGE=1",
}

// outerRepository lists what a Git hook that runs Formwork would pass on about its own repository.
var outerRepository = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}

func git(ctx context.Context, dir string, environment []string, args ...string) error {
	_, err := output(ctx, dir, environment, args...)
	return err
}

func output(ctx context.Context, dir string, environment []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", slices.Concat([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.symlinks=false"}, args)...)
	var complaints strings.Builder
	command.Dir, command.WaitDelay, command.Stderr = dir, time.Second, &complaints
	command.Env = append(slices.DeleteFunc(command.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(outerRepository, name)
	}), slices.Concat(unattended, environment)...)
	printed, err := command.Output()
	switch said := strings.TrimSpace(credentials.ReplaceAllString(complaints.String(), "$1")); {
	case err == nil:
		return string(printed), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("a module from a repository needs the git program, which is not on the PATH")
	case said == "":
		return "", fmt.Errorf("git %s: %w", args[0], err)
	default:
		return "", fmt.Errorf("git %s: %s", args[0], said)
	}
}
