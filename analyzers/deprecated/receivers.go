package deprecated

import (
	"fmt"
	"path/filepath"

	"github.com/statuslint/statuslint/internal/check"
	"github.com/statuslint/statuslint/internal/errflow/domain"
	"github.com/statuslint/statuslint/internal/errflow/link"
	"github.com/statuslint/statuslint/internal/errflow/wiring/sink"
)

// This file asks whether any receiver can tell a migrated error from the old one.

// A construction is a call of an old constructor. Its fix is safe unless a receiver says otherwise.
type construction struct {
	Message string
	At      domain.Place
	// IsPublic marks core.NewPublicError, and CanKeepMap a fix whose precaution makes the Details.
	IsPublic, CanKeepMap bool
}

func (construction) IsSettled() bool { return true }

func (s construction) Judge(c *check.Case) *check.Verdict {
	if s.IsPublic {
		return s.judgePublic(c)
	}
	v := &check.Verdict{Message: s.Message}
	// A receiver that shows the whole map would miss the stack too. For one that writes to the map, the fix adds WithDetails.
	if reader := s.detailsReach(c, sink.ReadsStack); reader != nil {
		v.Unsafe = true
		blame(v, reader, `; %s may depend on the entry "stack" of Details, so call Stack() there first`)
	} else if user := s.detailsReach(c, sink.WritesDetails|sink.TestsDetails); user != nil {
		blame(v, user, "; %s uses Details, which is nil without WithDetails")
	} else {
		return v
	}
	v.WithPrecaution, v.WithoutFix = true, !s.CanKeepMap
	return v
}

// detailsReach finds a sink of the error's Details. An error that goes out of sight may come back wherever Details are read.
func (s construction) detailsReach(c *check.Case, sinks sink.Set) *link.Witness {
	if found := c.MayNotice(sinks, s.At); found != nil || c.MayNotice(sink.Unknown, s.At) == nil {
		return found
	}
	return c.MayNotice(sinks, link.AnyDetails)
}

// judgePublic looks for a receiver that reads what differs: the new error has no prefix in its text, no
// cause and other JSON, and is a *status.Error, of which the first in a join gives the status.
func (s construction) judgePublic(c *check.Case) *check.Verdict {
	v := &check.Verdict{Message: s.Message, Unsafe: true}
	found := c.MayNotice(sink.Unknown|sink.Text|sink.Type|sink.Join, s.At)
	switch {
	case c.Extent < link.Damaged:
		v.Message += "; statuslint -fix sees the whole module, and can tell whether that is safe"
	case found == nil:
		v.Unsafe = false
	case found.Sinks&sink.Unknown != 0:
		blame(v, found, "; its text and type change, so first check who gets it from %s")
	case found.Sinks&sink.Join != 0:
		blame(v, found, "; its status may then displace another, so first check the join at %s")
	case found.Sinks&sink.Type != 0:
		blame(v, found, "; it becomes a *status.Error with no cause, so first check %s, which looks at its type or cause")
	default:
		blame(v, found, "; its text loses the status in front, and its JSON changes, so first check %s, which reads that")
	}
	return v
}

// blame adds to a verdict a sentence that names a line.
func blame(v *check.Verdict, w *link.Witness, format string) {
	v.Message += fmt.Sprintf(format, fmt.Sprintf("%s:%d", filepath.Base(w.Place.File), w.Place.Line))
	v.Onward = []domain.Step{check.StepTo(w)}
}
