package git

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The parts of the merge driver's command that follow the program.
const (
	mergeArguments = " merge --name=%P %O %A %B"
	// Git takes any failure for a conflict, and leaves our side alone in the file. So if the program has gone or has
	// crashed, which gives a status above 1, the shell itself puts both sides there between markers.
	mergeFallback = `; s=$?; test $s -le 1 && exit $s; ours=$(cat %A); { echo '<<<<<<< ours: plinth could not run; run plinth setup-git, then git checkout --merge on this file'; ` +
		`printf '%%s\n' "$ours" =======; cat %B; echo; echo '>>>>>>> theirs'; } > %A; exit 1`
)

// program returns this program as a word for git's shell.
func program() (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("plinth"); err == nil {
		a, _ := os.Stat(own)
		if b, _ := os.Stat(found); os.SameFile(a, b) {
			own = found // a link there outlives an upgrade
		}
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(own), "'", `'\''`) + "'", nil
}

// Register puts the drivers in the configuration of the repository that holds dir.
// If there is none and create is set, dir becomes one.
func Register(ctx context.Context, dir string, create bool) error {
	plinth, err := program()
	if err == nil && create && !InRepository(dir) {
		_, err = run(ctx, dir, "init")
	}
	if err := cmp.Or(err, checkRepository(ctx, dir)); err != nil {
		return err
	}
	for _, setting := range [][2]string{
		{"merge.plinth.name", "Plinth files, by entity and field"},
		{"merge.plinth.driver", strings.ReplaceAll(plinth, "%", "%%") + mergeArguments + mergeFallback},
		{"diff.plinth.command", plinth + " git-diff --"},
	} {
		if _, err := run(ctx, dir, "config", "--local", setting[0], setting[1]); err != nil {
			return err
		}
	}
	return nil
}

// Driver is the merge driver that a repository has. One that the user wrote is never outdated.
type Driver struct {
	Gone     bool // its program is no longer there
	Outdated bool // an earlier Plinth registered it
}

// DriverOf returns nil if there is none.
func DriverOf(ctx context.Context, dir string) *Driver {
	command, err := run(ctx, dir, "config", "--get", "merge.plinth.driver")
	if err != nil {
		return nil
	}
	quoted, rest, ours := strings.Cut(strings.TrimSpace(string(command)), "' merge ")
	if !ours || !strings.HasPrefix(quoted, "'") {
		return new(Driver)
	}
	_, err = os.Stat(strings.NewReplacer(`'\''`, "'", "%%", "%").Replace(quoted[1:]))
	return &Driver{Gone: err != nil, Outdated: " merge "+rest == mergeArguments}
}
