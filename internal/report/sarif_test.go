package report_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/report"
)

// inRun returns the value at a path of keys and indexes in the log's run, or nil.
func inRun(t *testing.T, r report.Report, path string) any {
	t.Helper()
	r.Checks = []*analysis.Analyzer{{Name: "leak", Doc: "reports leaks."}, {Name: "wrapverb", Doc: "reports %v. It is bad.\n\n# Why\n\nLoss."}}
	value := parseJSON(t, render(t, r.SARIF))
	for step := range strings.FieldsSeq("runs 0 " + path) {
		if index, err := strconv.Atoi(step); err == nil {
			value = value.([]any)[index]
		} else {
			value = value.(map[string]any)[step]
		}
	}
	return value
}

func TestSARIFCountsColumnsInUTF16WithoutTheBOM(t *testing.T) {
	s := newSource(t, "a:b é#%.go", "\uFEFF/*é😀*/ \"%v\"\r\n")
	r := s.report(s.finding("%v", "m"))
	expectJSON(t, inRun(t, r, "columnKind"), `"utf16CodeUnits"`)
	expectJSON(t, inRun(t, r, "results 0 locations"), `[{"physicalLocation": {
		"artifactLocation": {"uri": "./a:b%20%C3%A9%23%25.go", "uriBaseId": "%SRCROOT%"},
		"region": {"startLine": 1, "startColumn": 10, "endLine": 1, "endColumn": 12}}}]`)
}

func TestSARIFMessagesStayText(t *testing.T) {
	s := newSource(t, "a.go", "x")
	for message, want := range map[string]string{
		"status.Error{0}":    `"status.Error{{0}}"`,
		"a []error":          `"a []error"`,
		"GenerateData[T](1)": `"GenerateData\\[T\\](1)"`,
	} {
		expectJSON(t, inRun(t, s.report(s.finding("x", message)), "results 0 message text"), want)
	}
}

func TestSARIFRulesAndRelatedLocations(t *testing.T) {
	s, dependency := newSource(t, "a.go", "x"), newSource(t, "dep.go", "é origin")
	f := s.finding("x", "m")
	f.Related = []finding.Related{{Span: finding.Span{File: dependency.path, Line: 1, Column: 4, EndLine: 1, EndColumn: 4}, Message: "raised"}}
	r := s.report(f)

	expectJSON(t, inRun(t, r, "results 0 ruleIndex"), `1`)
	expectJSON(t, inRun(t, r, "tool driver rules 1"), `{"id": "wrapverb", "defaultConfiguration": {"level": "error"},
		"shortDescription": {"text": "Reports %v."}, "fullDescription": {"text": "Reports %v. It is bad."},
		"help": {"text": "wrapverb reports %v. It is bad.\n\n# Why\n\nLoss.\n", "markdown": "# wrapverb\n\nReports %v. It is bad.\n\n## Why\n\nLoss.\n"}}`)
	uri := "file:///" + strings.TrimPrefix(filepath.ToSlash(dependency.path), "/")
	expectJSON(t, inRun(t, r, "results 0 relatedLocations"), `[{"id": 1, "message": {"text": "raised"},
		"physicalLocation": {"artifactLocation": {"uri": "`+uri+`"}, "region": {"startLine": 1, "startColumn": 3}}}]`)
}

func TestSARIFCodeFlowLeadsToTheFinding(t *testing.T) {
	s := newSource(t, "a.go", "origin\nx")
	f := s.finding("x", "lost")
	expectJSON(t, inRun(t, s.report(f), "results 0 codeFlows"), `null`)

	f.Related = []finding.Related{{Span: s.edit("origin", "").Span, Message: "made {here}"}}
	const artifact = `"artifactLocation": {"uri": "a.go", "uriBaseId": "%SRCROOT%"}`
	expectJSON(t, inRun(t, s.report(f), "results 0 codeFlows"), `[{"threadFlows": [{"locations": [
		{"location": {"message": {"text": "made {{here}}"}, "physicalLocation": {`+artifact+`,
			"region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 7}}}},
		{"location": {"message": {"text": "lost"}, "physicalLocation": {`+artifact+`,
			"region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 2}}}}]}]}]`)

	// A path that goes on from the finding does not come back to it.
	f.Related = slices.Insert(f.Related, 0, finding.Related{Span: f.Span, Message: "rejected"})
	if steps := inRun(t, s.report(f), "results 0 codeFlows 0 threadFlows 0 locations").([]any); len(steps) != 2 {
		t.Errorf("the steps are %v", steps)
	}
}

func TestSARIFOffersUnsafeFixesOnlyOnRequest(t *testing.T) {
	s := newSource(t, "a.go", "é(a)\r\n")
	f := s.finding("a", "m")
	f.Fix = &finding.Fix{Message: "mend", Edits: []finding.Edit{s.edit("a", ""), s.edit("", "{\n")}}
	r := s.report(f)
	expectJSON(t, inRun(t, r, "results 0 fixes"), `null`)

	r.Unsafe = true
	expectJSON(t, inRun(t, r, "results 0 fixes"), `[{"description": {"text": "mend"}, "properties": {"safe": false}, "artifactChanges": [{
		"artifactLocation": {"uri": "a.go", "uriBaseId": "%SRCROOT%"}, "replacements": [
			{"deletedRegion": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}, "insertedContent": {"text": "{\r\n"}},
			{"deletedRegion": {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 4}, "insertedContent": {"text": ""}}]}]}]`)

	r.Unsafe, f.Fix.Safe = false, true
	expectJSON(t, inRun(t, r, "results 0 fixes 0 properties safe"), `true`)
}

// Code scanning matches alerts by these values, so no release may change them.
func TestSARIFFingerprints(t *testing.T) {
	for _, text := range []string{"x", "\n\n\tx"} {
		s := newSource(t, "a.go", text)
		r := s.report(s.finding("x", "said of "+text), s.finding("x", "its twin"))
		r.Dir = filepath.Dir(r.Dir)
		r.ImportPaths = map[string]string{filepath.Dir(s.path): "example.com/p"}
		expectJSON(t, inRun(t, r, "results 0 partialFingerprints"), `{"statuslint/v1": "b938b7150c1d128be32d65c1db0c408e:1"}`)
		expectJSON(t, inRun(t, r, "results 1 partialFingerprints"), `{"statuslint/v1": "b938b7150c1d128be32d65c1db0c408e:2"}`)
	}
}

func TestSARIFInvocation(t *testing.T) {
	s := newSource(t, "a.go", "x")
	r := s.report()
	expectJSON(t, inRun(t, r, "results"), `[]`)
	expectJSON(t, inRun(t, r, "invocations"), `[{"executionSuccessful": true}]`)

	r.Problems = []report.Problem{{Message: "no such package"}, {File: s.path, Message: "empty"}}
	expectJSON(t, inRun(t, r, "invocations"), `[{"executionSuccessful": false, "toolExecutionNotifications": [
		{"level": "error", "message": {"text": "no such package"}},
		{"level": "error", "message": {"text": "empty"},
		 "locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.go", "uriBaseId": "%SRCROOT%"}}}]}]}]`)
}
