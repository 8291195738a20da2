package msgmatch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/fmtverb"
)

// A target is what errors.Is should look for: a sentinel, or an error of package context.
type target struct {
	Sentinel     *domain.Sentinel
	ContextError string
	// OfProvider is whether the phrase is how a provider announces the status, and no message of the program or of Genkit.
	OfProvider bool
}

func (t target) String() string {
	if t.Sentinel == nil {
		return "context." + t.ContextError
	}
	return t.Sentinel.String()
}

func names(targets []target) (all []string) {
	for _, t := range targets {
		all = append(all, t.String())
	}
	return all
}

func base(s codes.Status) target {
	return target{Sentinel: &domain.Sentinel{Status: s, IsBase: true}}
}

// asContextErrors replaces the sentinels that a context's own errors do not match.
func asContextErrors(targets []target) (replaced []target) {
	names := map[codes.Status]string{codes.Cancelled: "Canceled", codes.DeadlineExceeded: "DeadlineExceeded"}
	for _, t := range targets {
		if t.Sentinel != nil && names[t.Sentinel.Status] != "" {
			t = target{ContextError: names[t.Sentinel.Status]}
		}
		replaced = addTargets(replaced, t)
	}
	return replaced
}

func addTargets(list []target, more ...target) []target {
	for _, t := range more {
		if t.Sentinel != nil && t.Sentinel.Name == "" {
			t.Sentinel = base(t.Sentinel.Status).Sentinel
		}
		if !slices.ContainsFunc(list, func(old target) bool { return old.String() == t.String() }) {
			list = append(list, t)
		}
	}
	return list
}

// A phrase is a text that an error's is compared with, in lower case.
type phrase struct {
	Text string
	// Targets are what it stands for by common usage, or else in the known messages.
	Targets []target
}

func phrasesOf(messages []errflow.Message, texts []string) (phrases []phrase) {
	for _, text := range texts {
		p := phrase{Text: strings.ToLower(strings.TrimPrefix(text, "(?i)"))}
		p.Targets = byUsage(p.Text)
		if len(p.Targets) == 0 {
			p.Targets = byKnownMessage(messages, p.Text)
		}
		phrases = append(phrases, p)
	}
	return phrases
}

// targets finds what the phrases stand for.
func (m match) targets(origins []*domain.Origin) (all []target) {
	for _, p := range m.Phrases {
		all = addTargets(all, p.targetsIn(origins)...)
	}
	return all
}

// targetsIn finds what the phrase stands for. The messages of the origins themselves are the best evidence.
func (p phrase) targetsIn(origins []*domain.Origin) (found []target) {
	for _, o := range origins {
		if o.Sentinel != nil && (appearsIn(p.Text, o.Format) || (o.Bare && appearsIn(p.Text, o.Sentinel.Label))) {
			found = addTargets(found, target{Sentinel: o.Sentinel})
		}
	}
	if len(found) == 0 {
		return p.Targets
	}
	return found
}

// appearsIn reports whether a message made from format can be recognised by phrase.
func appearsIn(phrase, format string) bool {
	if strings.TrimSpace(phrase) == "" || format == "" {
		return false
	}
	// The phrase is part of the format's own words, or spells out the whole message.
	var pieces []string
	start, words := 0, 0
	for _, verb := range append(fmtverb.Parse(format, 0).Verbs, fmtverb.Verb{Start: len(format), End: len(format)}) {
		piece := strings.ToLower(format[start:verb.Start])
		if strings.Contains(piece, phrase) {
			return true
		}
		pieces, start, words = append(pieces, piece), verb.End, words+len(strings.Fields(strings.Trim(piece, " :")))
	}
	for _, piece := range pieces {
		_, rest, ok := strings.Cut(phrase, strings.TrimRight(piece, " :"))
		if !ok {
			return false
		}
		phrase = rest
	}
	return words >= 3 // fewer, as in "%s not found", fit anybody's message
}

var (
	httpCode = regexp.MustCompile(`^(?:\W|status|code|http|error)*\b([45]\d\d)\b`)

	// patternSyntax matches what a regular expression has around its words.
	patternSyntax = regexp.MustCompile(`\\[a-z][*+?]?|\(\?:`)

	// usages are the words by which providers announce a status.
	usages = []struct {
		words  *regexp.Regexp
		target target
	}{
		{regexp.MustCompile(`context deadline exceeded`), target{ContextError: "DeadlineExceeded"}},
		{regexp.MustCompile(`context cancell?ed`), target{ContextError: "Canceled"}},
		{regexp.MustCompile(`rate.?limit|too many requests|^quota|throttl|resource.?exhausted`), base(codes.ResourceExhausted)},
		{regexp.MustCompile(`service unavailable|overloaded`), base(codes.Unavailable)},
		{regexp.MustCompile(`^unauthori[sz]ed$|invalid.api.key`), base(codes.Unauthenticated)},
		{regexp.MustCompile(`^forbidden$`), base(codes.PermissionDenied)},
		{regexp.MustCompile(`^bad request$`), base(codes.InvalidArgument)},
		{regexp.MustCompile(`^internal server error$`), base(codes.Internal)},
		{regexp.MustCompile(`^canceled$`), base(codes.Cancelled)},
	}
)

// byUsage recognises a status's name or label, an HTTP code, or a provider's usual words.
func byUsage(phrase string) (found []target) {
	for _, usage := range usages {
		if usage.words.MatchString(phrase) {
			found = addTargets(found, usage.target)
		}
	}
	// A regular expression may offer several.
	for option := range strings.SplitSeq(patternSyntax.ReplaceAllString(phrase, " "), "|") {
		label := strings.ReplaceAll(strings.Trim(option, " :.()^$"), "_", " ")
		for s := codes.Cancelled; s < codes.StatusCount; s++ {
			if label == s.Label() || label == strings.ToLower(s.GoName()) {
				found = addTargets(found, base(s))
			}
		}
		if match := httpCode.FindStringSubmatch(option); match != nil {
			code, _ := strconv.Atoi(match[1])
			if s := codes.FromHTTPCode(code); s != codes.Unknown {
				found = addTargets(found, base(s))
			}
		}
	}
	for i := range found {
		found[i].OfProvider = found[i].Sentinel != nil
	}
	return found
}

// minDistinctive is the length below which a phrase appears in some message by chance.
const minDistinctive = 12

func byKnownMessage(messages []errflow.Message, phrase string) (found []target) {
	if len(strings.Fields(phrase)) < 2 {
		return nil
	}
	for _, m := range messages {
		if strings.EqualFold(phrase, m.Format) || (len(phrase) >= minDistinctive && appearsIn(phrase, m.Format)) {
			found = addTargets(found, target{Sentinel: m.Sentinel})
		}
	}
	// Words that come with different statuses stand for none of them.
	if slices.ContainsFunc(found, func(t target) bool { return t.Sentinel.Status != found[0].Sentinel.Status }) {
		return nil
	}
	return found
}
