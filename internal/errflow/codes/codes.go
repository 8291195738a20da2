// Package codes lists the canonical statuses and their HTTP codes.
package codes

import "strings"

// A Status is one of the canonical statuses. Its value is the gRPC code.
type Status uint8

// The statuses, in the order of their codes.
const (
	OK Status = iota
	Cancelled
	Unknown
	InvalidArgument
	DeadlineExceeded
	NotFound
	AlreadyExists
	PermissionDenied
	ResourceExhausted
	FailedPrecondition
	Aborted
	OutOfRange
	Unimplemented
	Internal
	Unavailable
	DataLoss
	Unauthenticated

	// StatusCount lets a loop range over all statuses.
	StatusCount
)

var statuses = [StatusCount]struct {
	name, goName string
	httpCode     int
}{
	OK:                 {"OK", "OK", 200},
	Cancelled:          {"CANCELLED", "Cancelled", 499},
	Unknown:            {"UNKNOWN", "Unknown", 500},
	InvalidArgument:    {"INVALID_ARGUMENT", "InvalidArgument", 400},
	DeadlineExceeded:   {"DEADLINE_EXCEEDED", "DeadlineExceeded", 504},
	NotFound:           {"NOT_FOUND", "NotFound", 404},
	AlreadyExists:      {"ALREADY_EXISTS", "AlreadyExists", 409},
	PermissionDenied:   {"PERMISSION_DENIED", "PermissionDenied", 403},
	ResourceExhausted:  {"RESOURCE_EXHAUSTED", "ResourceExhausted", 429},
	FailedPrecondition: {"FAILED_PRECONDITION", "FailedPrecondition", 400},
	Aborted:            {"ABORTED", "Aborted", 409},
	OutOfRange:         {"OUT_OF_RANGE", "OutOfRange", 400},
	Unimplemented:      {"UNIMPLEMENTED", "Unimplemented", 501},
	Internal:           {"INTERNAL", "Internal", 500},
	Unavailable:        {"UNAVAILABLE", "Unavailable", 503},
	DataLoss:           {"DATA_LOSS", "DataLoss", 500},
	Unauthenticated:    {"UNAUTHENTICATED", "Unauthenticated", 401},
}

// FormerInternal is how INTERNAL was spelt on the wire in early releases.
const FormerInternal = "INTERNAL_SERVER_ERROR"

// ParseStatus finds a status by its wire name, such as "NOT_FOUND".
func ParseStatus(name string) (Status, bool) {
	if name == FormerInternal {
		return Internal, true
	}
	for s := range StatusCount {
		if statuses[s].name == name {
			return s, true
		}
	}
	return Unknown, false
}

// String is the wire name, which is also the name of the old constant in package core.
func (s Status) String() string { return statuses[s].name }

// GoName is the name of the constant in package status, such as "NotFound".
func (s Status) GoName() string { return statuses[s].goName }

// SentinelName is the name of the base sentinel, such as "ErrNotFound". OK has none.
func (s Status) SentinelName() string { return "Err" + s.GoName() }

// Label is the base sentinel's text, which a client reads when the message is not public.
func (s Status) Label() string { return strings.ToLower(strings.ReplaceAll(s.String(), "_", " ")) }

// HTTPCode is the code that genkit.Handler answers with.
func (s Status) HTTPCode() int { return statuses[s].httpCode }

// FromHTTPCode is the status that stands for an HTTP code.
func FromHTTPCode(code int) Status {
	if s, ok := statusOfHTTPCode[code]; ok {
		return s
	}
	if code >= 500 {
		return Internal
	}
	return Unknown
}

var statusOfHTTPCode = map[int]Status{
	200: OK, 400: InvalidArgument, 401: Unauthenticated, 403: PermissionDenied, 404: NotFound, 409: Aborted,
	429: ResourceExhausted, 499: Cancelled, 501: Unimplemented, 503: Unavailable, 504: DeadlineExceeded,
}
