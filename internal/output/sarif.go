package output

import (
	"bytes"
	"go/token"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/suite"
)

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		HelpURI          string    `json:"helpUri"`
		Default          struct {
			Enabled bool          `json:"enabled"`
			Level   rule.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifResult struct {
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Level               rule.Severity     `json:"level"`
		Message             sarifText         `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI       string `json:"uri"`
				URIBaseID string `json:"uriBaseId"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// sarif writes a SARIF 2.1.0 log.
func (r *Report) sarif(out *bytes.Buffer) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "poolvet", Version: r.Version, InformationURI: suite.Home}
	for _, described := range r.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(described))
	}
	for _, f := range r.Findings {
		var location sarifLocation
		location.Physical.Artifact.URI = (&url.URL{Path: r.repositoryPath(f)}).String()
		location.Physical.Artifact.URIBaseID = "%SRCROOT%"
		location.Physical.Region = sarifRegion{f.Start.Line, r.characterColumn(f.Start), f.End.Line, r.characterColumn(f.End)}
		run.Results = append(run.Results, sarifResult{
			RuleID:              f.Rule.Name,
			RuleIndex:           slices.Index(r.Rules, f.Rule),
			Level:               f.Severity,
			Message:             sarifText{Text: sarifLiteral(f.Message)},
			Locations:           []sarifLocation{location},
			PartialFingerprints: map[string]string{"primaryLocationLineHash": r.fingerprint(f)},
		})
	}
	return encode(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func describeRule(r *rule.Rule) sarifRule {
	const maxDescription = 1024 // GitHub's limit
	opening, _, _ := strings.Cut(r.Why, "\n\n")
	full := strings.Join(strings.Fields(r.Summary+" "+opening), " ")
	if len(full) > maxDescription {
		full = r.Summary
	}
	described := sarifRule{
		ID:               r.Name,
		ShortDescription: sarifText{Text: r.Summary},
		FullDescription:  sarifText{Text: full},
		Help:             sarifText{Text: RuleText(r), Markdown: RulePage(r)},
		HelpURI:          suite.Home + "/blob/main/docs/rules/" + r.Name + ".md",
	}
	described.Default.Enabled, described.Default.Level = !r.Off, r.Severity
	return described
}

// sarifLiteral keeps code in a message from being read as a placeholder, {0}, or a link, [text](target).
func sarifLiteral(message string) string {
	if strings.Contains(message, "](") {
		message = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)
	}
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(message)
}

// characterColumn turns Go's column, which counts bytes, into one that counts UTF-16 code units.
func (r *Report) characterColumn(at token.Position) int {
	before, _, ok := r.splitLine(at)
	if !ok {
		return max(at.Column, 1)
	}
	return len(utf16.Encode([]rune(before))) + 1
}
