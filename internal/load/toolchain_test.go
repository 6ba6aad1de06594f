package load

import (
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNewerToolchainAsksForARebuild(t *testing.T) {
	typeError, missingModule := sourceError{errors.New("undefined: x")}, errors.New("no such module")
	newer := toolchain{GOVERSION: "go1.999.1 X:experiment"}

	assert.ErrorContains(t, newer.explain(typeError), "rebuild it with go1.999.1")
	assert.Equal(t, missingModule, newer.explain(missingModule))
	assert.EqualError(t, toolchain{GOVERSION: runtime.Version()}.explain(typeError), typeError.Error())
}
