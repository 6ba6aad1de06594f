package load

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/release"
)

// A toolchain is the go command on the PATH, as go env describes it.
type toolchain struct {
	GOARCH, GOVERSION, GOMOD, GOWORK string
}

func findToolchain(config Config) (tools toolchain, err error) {
	output, _, err := goCommand(config.Dir, "env", "-json", "GOARCH", "GOVERSION", "GOMOD", "GOWORK")
	if errors.Is(err, exec.ErrNotFound) {
		return tools, errors.New("the go command is not on the PATH; poolvet needs it to find packages")
	} else if err != nil {
		return tools, err
	}
	if err := json.Unmarshal(output, &tools); err != nil {
		return tools, fmt.Errorf("go env: %w", err)
	}
	inModule := tools.GOMOD != os.DevNull || tools.GOWORK != "" && tools.GOWORK != "off"
	if !inModule && slices.ContainsFunc(config.Patterns, func(p string) bool { return strings.HasPrefix(p, ".") && !strings.HasSuffix(p, ".go") }) {
		return tools, fmt.Errorf("no go.mod in %s or above it; run poolvet inside a module", config.Dir)
	}
	return tools, nil
}

func goCommand(dir string, args ...string) (stdout []byte, stderr string, err error) {
	var messages bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, &messages
	stdout, err = command.Output()
	stderr = strings.TrimSpace(messages.String())
	if err != nil && stderr != "" {
		err = errors.New(stderr)
	}
	return stdout, stderr, err
}

// explain adds the likely cause to a failure under a Go release that this build does not know.
func (t toolchain) explain(err error) error {
	if _, isSourceFault := errors.AsType[sourceError](err); isSourceFault {
		return errors.Join(err, release.Check(t.GOVERSION))
	}
	return err
}
