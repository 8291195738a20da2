// Package domain holds the abstract values of the analysis, and how they are
// joined and narrowed. It knows nothing of syntax, libraries or checks.
//
// A [Value] describes an expression. It holds the [Origin]s that an error can
// have, each with the [Classes] that the conditions on its path have left. A
// [Probe] describes a value that tells something about an error, such as the
// result of errors.Is. A [Summary] describes a function in terms of its
// parameters, and a [Use] something that code does with an error.
//
// Values and origins are shared, and never change once they are made.
package domain
