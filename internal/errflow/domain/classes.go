package domain

import (
	"math/bits"
	"slices"

	"github.com/statuslint/statuslint/internal/errflow/codes"
)

// Classes is a set of the ways in which a call can end. They are few enough to
// fit a word, so what a condition or a predicate lets through is computed exactly.
type Classes uint64

// The classes. The low bits are the statuses, and OK stands for a nil error.
const (
	NilClass    Classes = 1 << codes.OK
	AnyStatus   Classes = (1<<codes.StatusCount - 1) &^ NilClass
	PlainClass  Classes = 1 << codes.StatusCount
	CancelClass         = PlainClass << 1
	ExpiryClass         = PlainClass << 2
	AnyContext          = CancelClass | ExpiryClass

	firstHTTPBit         = int(codes.StatusCount) + 3
	AnyHTTP      Classes = (1<<len(httpCodes) - 1) << firstHTTPBit
	HTTPSuccess  Classes = (1<<4 - 1) << firstHTTPBit
	HTTPFailure          = AnyHTTP &^ HTTPSuccess

	AnyError = AnyStatus | PlainClass | AnyContext | HTTPFailure
	AnyClass = AnyError | NilClass | HTTPSuccess
)

// httpCodes have a class each: a response with that code, or an unclassified
// error made from one. 304, 418 and 507 stand for the rest of their hundreds.
var httpCodes = [...]int{200, 201, 202, 204, 304, 400, 401, 403, 404, 408, 409, 410, 418, 422, 429, 500, 502, 503, 504, 507}

// StatusClasses returns the set of the given statuses.
func StatusClasses(statuses ...codes.Status) (set Classes) {
	for _, s := range statuses {
		set |= 1 << s
	}
	return set
}

// HTTPClasses returns the set of the given HTTP codes.
func HTTPClasses(list ...int) (set Classes) {
	for _, code := range list {
		i := slices.Index(httpCodes[:], code)
		if i < 0 {
			i = slices.Index(httpCodes[:], [...]int{200, 200, 200, 304, 418, 507}[min(max(code/100, 0), 5)])
		}
		set |= 1 << (firstHTTPBit + i)
	}
	return set
}

// Transient are the statuses that a later attempt may not meet. After these Retry, by default, calls a model again.
var Transient = StatusClasses(codes.Unavailable, codes.DeadlineExceeded, codes.ResourceExhausted, codes.Aborted, codes.Internal)

// Statuses lists the statuses in the set.
func (c Classes) Statuses() (statuses []codes.Status) {
	for rest := c & AnyStatus; rest != 0; rest &= rest - 1 {
		statuses = append(statuses, codes.Status(bits.TrailingZeros64(uint64(rest))))
	}
	return statuses
}

// HTTPCodes lists the HTTP codes in the set.
func (c Classes) HTTPCodes() (list []int) {
	for i, code := range httpCodes {
		if c&(1<<(firstHTTPBit+i)) != 0 {
			list = append(list, code)
		}
	}
	return list
}

// Answered returns the statuses that a client is answered with for the errors in the set.
func (c Classes) Answered() Classes {
	answered := c & AnyStatus
	if c&CancelClass != 0 {
		answered |= StatusClasses(codes.Cancelled)
	}
	if c&ExpiryClass != 0 {
		answered |= StatusClasses(codes.DeadlineExceeded)
	}
	if c&(PlainClass|HTTPFailure) != 0 {
		answered |= StatusClasses(codes.Internal)
	}
	return answered
}
