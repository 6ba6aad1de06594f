package output

import (
	"bytes"
	"fmt"
	"strings"
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes the workflow commands that GitHub Actions shows as annotations.
func (r *Report) github(out *bytes.Buffer) error {
	for _, f := range r.Findings {
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=poolvet %s::%s\n",
			f.Severity, githubProperty.Replace(r.repositoryPath(f)), f.Start.Line, r.characterColumn(f.Start),
			f.Rule.Name, githubMessage.Replace(f.Rule.Name+": "+f.Message))
	}
	return nil
}
