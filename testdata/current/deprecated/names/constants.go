package names

import "github.com/firebase/genkit/go/core"

var all = map[any]int{
	core.OK:                  core.CodeOK,                 // want `status.OK$` `status.OK.Code`
	core.CANCELLED:           core.CodeCancelled,          // want `status.Cancelled$` `status.Cancelled.Code`
	core.UNKNOWN:             core.CodeUnknown,            // want `status.Unknown$` `status.Unknown.Code`
	core.INVALID_ARGUMENT:    core.CodeInvalidArgument,    // want `status.InvalidArgument$` `status.InvalidArgument.Code`
	core.DEADLINE_EXCEEDED:   core.CodeDeadlineExceeded,   // want `status.DeadlineExceeded$` `status.DeadlineExceeded.Code`
	core.NOT_FOUND:           core.CodeNotFound,           // want `status.NotFound$` `status.NotFound.Code`
	core.ALREADY_EXISTS:      core.CodeAlreadyExists,      // want `status.AlreadyExists$` `status.AlreadyExists.Code`
	core.PERMISSION_DENIED:   core.CodePermissionDenied,   // want `status.PermissionDenied$` `status.PermissionDenied.Code`
	core.RESOURCE_EXHAUSTED:  core.CodeResourceExhausted,  // want `status.ResourceExhausted$` `status.ResourceExhausted.Code`
	core.FAILED_PRECONDITION: core.CodeFailedPrecondition, // want `status.FailedPrecondition$` `status.FailedPrecondition.Code`
	core.ABORTED:             core.CodeAborted,            // want `status.Aborted$` `status.Aborted.Code`
	core.OUT_OF_RANGE:        core.CodeOutOfRange,         // want `status.OutOfRange$` `status.OutOfRange.Code`
	core.UNIMPLEMENTED:       core.CodeUnimplemented,      // want `status.Unimplemented$` `status.Unimplemented.Code`
	core.INTERNAL:            core.CodeInternal,           // want `status.Internal$` `status.Internal.Code`
	core.UNAVAILABLE:         core.CodeUnavailable,        // want `status.Unavailable$` `status.Unavailable.Code`
	core.DATA_LOSS:           core.CodeDataLoss,           // want `status.DataLoss$` `status.DataLoss.Code`
	core.UNAUTHENTICATED:     core.CodeUnauthenticated,    // want `status.Unauthenticated$` `status.Unauthenticated.Code`
}
