package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/statuslint/statuslint/internal/finding"
	"github.com/statuslint/statuslint/internal/manual"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sarifRoot   = "%SRCROOT%"
	// fingerprintName must get a new version whenever the hash's input changes.
	fingerprintName = "statuslint/v1"
)

// SARIF writes a SARIF 2.1.0 log. A viewer applies a fix at a click, so unsafe
// fixes are left out unless they were asked for.
func (r Report) SARIF(w io.Writer) error {
	b := sarifBuilder{Report: r, files: r.sources(), seen: map[string]int{}}
	run := sarifRun{
		Tool: sarifTool{sarifDriver{
			Name: "statuslint", Version: r.Version, InformationURI: "https://github.com/statuslint/statuslint", Rules: []sarifRule{},
		}},
		Invocations:        []sarifInvocation{b.invocation()},
		OriginalURIBaseIDs: map[string]sarifArtifact{sarifRoot: {URI: strings.TrimSuffix(fileURI(r.Dir), "/") + "/"}},
		ColumnKind:         "utf16CodeUnits",
		Results:            []sarifResult{},
	}
	for _, a := range r.Checks {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule(a))
	}
	for _, f := range r.Findings {
		run.Results = append(run.Results, b.result(f))
	}
	return WriteJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

type sarifBuilder struct {
	Report
	files sources
	// seen counts the findings of each identity so far.
	seen map[string]int
}

func rule(a *analysis.Analyzer) sarifRule {
	return sarifRule{
		ID:               a.Name,
		ShortDescription: sarifMessage{Text: manual.Summary(a)},
		FullDescription:  sarifMessage{Text: manual.Description(a)},
		// Help takes no arguments, and viewers show its Go code as it stands.
		Help:                 sarifMessage{Text: manual.Text(a), Markdown: manual.Markdown(a)},
		HelpURI:              a.URL,
		DefaultConfiguration: sarifConfiguration{Level: "error"},
	}
}

func (b sarifBuilder) invocation() sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: len(b.Problems) == 0}
	for _, p := range b.Problems {
		notification := sarifNotification{Level: "error", Message: message(p.Message)}
		if p.File != "" {
			notification.Locations = []sarifLocation{b.location(finding.Span{File: p.File, Line: p.Line, Column: p.Column})}
		}
		invocation.Notifications = append(invocation.Notifications, notification)
	}
	return invocation
}

func (b sarifBuilder) result(f finding.Finding) sarifResult {
	result := sarifResult{
		RuleID:              f.Check,
		RuleIndex:           slices.IndexFunc(b.Checks, func(a *analysis.Analyzer) bool { return a.Name == f.Check }),
		Level:               level(f),
		Message:             message(f.Message),
		Locations:           []sarifLocation{b.location(f.Span)},
		PartialFingerprints: map[string]string{fingerprintName: b.fingerprint(f)},
	}
	for i, step := range f.Related {
		location := b.location(step.Span)
		location.ID, location.Message = i+1, message(step.Message)
		result.RelatedLocations = append(result.RelatedLocations, location)
	}
	if len(f.Related) > 0 {
		result.CodeFlows = []sarifCodeFlow{b.codeFlow(f)}
	}
	if f.Fix != nil && (f.Fix.Safe || b.Unsafe) {
		result.Fixes = []sarifFix{b.fix(f)}
	}
	return result
}

// codeFlow is the finding's path, in the order of execution. It ends at the
// finding, unless one of its steps stands there already.
func (b sarifBuilder) codeFlow(f finding.Finding) sarifCodeFlow {
	steps := f.Related
	atFinding := func(step finding.Related) bool {
		return step.Span.File == f.Span.File && step.Span.Line == f.Span.Line && step.Span.Column == f.Span.Column
	}
	if !slices.ContainsFunc(steps, atFinding) {
		steps = append(slices.Clip(steps), finding.Related{Span: f.Span, Message: f.Message})
	}
	var thread sarifThreadFlow
	for _, step := range steps {
		location := b.location(step.Span)
		location.Message = message(step.Message)
		thread.Locations = append(thread.Locations, sarifThreadFlowLocation{location})
	}
	return sarifCodeFlow{[]sarifThreadFlow{thread}}
}

// fingerprint holds neither line nor message, so it outlives both. Identical
// findings are numbered in source order.
func (b sarifBuilder) fingerprint(f finding.Finding) string {
	file := Path(b.Dir, f.Span.File)
	if importPath, ok := b.ImportPaths[filepath.Dir(f.Span.File)]; ok {
		file = importPath + "/" + path.Base(file)
	}
	identity := strings.Join([]string{f.Check, file, f.Scope, f.Code}, "\x00")
	b.seen[identity]++
	hash := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%x:%d", hash[:16], b.seen[identity])
}

func (b sarifBuilder) fix(f finding.Finding) sarifFix {
	change := sarifArtifactChange{ArtifactLocation: b.artifact(f.Span.File)}
	for _, edit := range inSourceOrder(f.Fix.Edits) {
		change.Replacements = append(change.Replacements, sarifReplacement{b.region(edit.Span), sarifContent{b.files.newText(edit)}})
	}
	return sarifFix{message(f.Fix.Message), []sarifArtifactChange{change}, sarifFixProperties{f.Fix.Safe}}
}

func inSourceOrder(edits []finding.Edit) []finding.Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}

func (b sarifBuilder) location(s finding.Span) sarifLocation {
	if s.EndLine < s.Line || s.EndLine == s.Line && s.EndColumn <= s.Column {
		s.EndLine, s.EndColumn = 0, 0 // a mere position: SARIF then marks the rest of the line
	}
	return sarifLocation{PhysicalLocation: sarifPhysicalLocation{b.artifact(s.File), b.region(s)}}
}

func (b sarifBuilder) region(s finding.Span) sarifRegion {
	return sarifRegion{
		StartLine: s.Line, StartColumn: b.files.utf16Column(s.File, s.Line, s.Column),
		EndLine: s.EndLine, EndColumn: b.files.utf16Column(s.File, s.EndLine, s.EndColumn),
	}
}

func (b sarifBuilder) artifact(file string) sarifArtifact {
	rel := Path(b.Dir, file)
	if !filepath.IsLocal(rel) {
		return sarifArtifact{URI: fileURI(file)}
	}
	return sarifArtifact{URI: (&url.URL{Path: rel}).String(), URIBaseID: sarifRoot}
}

func fileURI(file string) string {
	// A Windows path has no slash before its drive.
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
}

var (
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	escapeBrackets = strings.NewReplacer("[", `\[`, "]", `\]`)
)

// message keeps code from reading as a placeholder, {0}, or as a link, [T](ctx).
func message(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = escapeBrackets.Replace(text)
	}
	return sarifMessage{Text: escapeBraces.Replace(text)}
}
