package msgmatch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow"
	"github.com/statuslint/statuslint/internal/fmtverb"
	"github.com/statuslint/statuslint/internal/genkit"
)

// A target is what errors.Is should look for: a sentinel, or an error of package context.
type target struct {
	sentinel     *errflow.Sentinel
	contextError string
}

func (t target) String() string {
	if t.sentinel == nil {
		return "context." + t.contextError
	}
	return t.sentinel.String()
}

func base(s genkit.Status) target {
	return target{sentinel: &errflow.Sentinel{Status: s, IsBase: true}}
}

// asContextErrors replaces the sentinels that a context's own errors do not match.
func asContextErrors(targets []target) (replaced []target) {
	names := map[genkit.Status]string{genkit.Cancelled: "Canceled", genkit.DeadlineExceeded: "DeadlineExceeded"}
	for _, t := range targets {
		if t.sentinel != nil && names[t.sentinel.Status] != "" {
			t = target{contextError: names[t.sentinel.Status]}
		}
		replaced = addTargets(replaced, t)
	}
	return replaced
}

func addTargets(list []target, more ...target) []target {
	for _, t := range more {
		if t.sentinel != nil && t.sentinel.Name == "" {
			t = base(t.sentinel.Status)
		}
		if !slices.ContainsFunc(list, func(old target) bool { return old.String() == t.String() }) {
			list = append(list, t)
		}
	}
	return list
}

// targets finds what the phrases stand for. The messages of the origins
// themselves are the best evidence, then common usage, then any known message.
func targets(flow *errflow.Result, origins []*errflow.Origin, phrases []string) (all []target) {
	for _, phrase := range phrases {
		phrase = strings.ToLower(strings.TrimPrefix(phrase, "(?i)"))
		var found []target
		for _, o := range origins {
			if o.Sentinel != nil && (appearsIn(phrase, o.Format) || (o.Bare && appearsIn(phrase, o.Sentinel.Label))) {
				found = addTargets(found, target{sentinel: o.Sentinel})
			}
		}
		if len(found) == 0 {
			found = byUsage(phrase)
		}
		if len(found) == 0 {
			found = byKnownMessage(flow.Messages(), phrase)
		}
		all = addTargets(all, found...)
	}
	return all
}

// standForStatus reports whether more than a fifth of the phrases do. A table
// with fewer sorts errors by something else, and has a status's words by chance.
func standForStatus(flow *errflow.Result, origins []*errflow.Origin, phrases []string) bool {
	count := 0
	for _, phrase := range phrases {
		if len(targets(flow, origins, []string{phrase})) > 0 {
			count++
		}
	}
	return 5*count > len(phrases)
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

	// usages are the words by which providers announce a status.
	usages = []struct {
		words  *regexp.Regexp
		target target
	}{
		{regexp.MustCompile(`context deadline exceeded`), target{contextError: "DeadlineExceeded"}},
		{regexp.MustCompile(`context cancell?ed`), target{contextError: "Canceled"}},
		{regexp.MustCompile(`rate.?limit|too many requests|^quota|throttl|resource.?exhausted`), base(genkit.ResourceExhausted)},
		{regexp.MustCompile(`service unavailable|overloaded`), base(genkit.Unavailable)},
		{regexp.MustCompile(`^unauthori[sz]ed$|invalid.api.key`), base(genkit.Unauthenticated)},
		{regexp.MustCompile(`^forbidden$`), base(genkit.PermissionDenied)},
		{regexp.MustCompile(`^bad request$`), base(genkit.InvalidArgument)},
		{regexp.MustCompile(`^internal server error$`), base(genkit.Internal)},
		{regexp.MustCompile(`^canceled$`), base(genkit.Cancelled)},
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
	for option := range strings.SplitSeq(phrase, "|") {
		label := strings.ReplaceAll(strings.Trim(option, " :.()^$"), "_", " ")
		for s := genkit.Cancelled; s < genkit.StatusCount; s++ {
			if label == s.Label() || label == strings.ToLower(s.GoName()) {
				found = addTargets(found, base(s))
			}
		}
		if match := httpCode.FindStringSubmatch(option); match != nil {
			code, _ := strconv.Atoi(match[1])
			found = addTargets(found, base(genkit.StatusOfHTTPCode(code)))
		}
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
			found = addTargets(found, target{sentinel: m.Sentinel})
		}
	}
	// Words that come with different statuses stand for none of them.
	if slices.ContainsFunc(found, func(t target) bool { return t.sentinel.Status != found[0].sentinel.Status }) {
		return nil
	}
	return found
}
