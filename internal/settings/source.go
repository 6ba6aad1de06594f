package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// A Source finds the policy of each module. It is safe for concurrent use.
type Source struct {
	Rules []*rule.Rule
	Flags Overrides
	// Inline or File, if set, stands in for the settings file of every module.
	Inline *Settings
	File   string

	mu     sync.Mutex
	byRoot map[string]*Policy
	byFile map[string]*Policy
}

// For returns the policy of the module at root. Dependencies, which have no
// root, get the defaults: under go vet they could not find the settings.
func (s *Source) For(root string) (*Policy, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byRoot == nil {
		s.byRoot, s.byFile = map[string]*Policy{}, map[string]*Policy{}
	}
	if policy := s.byRoot[root]; policy != nil {
		return policy, nil
	}
	policy, err := s.find(root)
	s.byRoot[root] = policy
	return policy, err
}

func (s *Source) find(root string) (policy *Policy, err error) {
	switch {
	case root == "":
		return s.compile(Settings{}, "", new(yamlfile.Document))
	case s.Inline != nil:
		if s.Inline.Baseline != "" {
			return nil, errors.New("baseline: inline settings cannot name a file, which the host's cache would not see; in golangci-lint, use new-from-rev")
		}
		return s.compile(*s.Inline, "", new(yamlfile.Document))
	}
	file := s.File
	if file == "" {
		if file, err = nearestFile(root); err != nil {
			return nil, err
		}
	}
	if s.byFile[file] == nil {
		s.byFile[file], err = s.read(file)
	}
	return s.byFile[file], err
}

func (s *Source) read(file string) (*Policy, error) {
	if file == "" {
		return s.find("")
	}
	var settings Settings
	doc, err := yamlfile.Read(file, maxSize, &settings)
	if err != nil {
		return nil, err
	}
	return s.compile(settings, file, doc)
}

func (s *Source) compile(settings Settings, file string, doc *yamlfile.Document) (*Policy, error) {
	policy, err := settings.compile(s.Rules)
	if err != nil {
		return nil, doc.Place(err)
	}
	policy.File, policy.dir, policy.doc = file, filepath.Dir(file), doc
	if settings.Baseline != "" {
		policy.BaselineFile = project.Resolve(policy.dir, forwardSlashes(settings.Baseline))
	}
	if err := policy.override(s.Rules, s.Flags); err != nil {
		return nil, err
	}
	policy.Baseline = sync.OnceValues(func() (baseline.Baseline, error) {
		if policy.BaselineFile == "" || s.Flags.NewBaseline && !project.Exists(policy.BaselineFile) {
			return nil, nil
		}
		return baseline.Read(policy.BaselineFile)
	})
	return policy, nil
}

// nearestFile returns the settings file at or above root, within its repository, or "".
func nearestFile(root string) (string, error) {
	top := project.RepositoryRoot(root)
	for dir := range project.Upward(root) {
		short, long := filepath.Join(dir, ".poolvet.yml"), filepath.Join(dir, ".poolvet.yaml")
		switch hasShort, hasLong := project.Exists(short), project.Exists(long); {
		case hasShort && hasLong:
			return "", fmt.Errorf("both %s and %s exist; keep one", short, long)
		case hasShort:
			return short, nil
		case hasLong:
			return long, nil
		case dir == top:
			return "", nil
		}
	}
	return "", nil
}
