// Package cond tells what is known at each point of a function, and which test decided that control gets there.
//
// A [Func] is the control-flow graph of a function, with its dominators and loops. An if, a switch, a
// select, a loop and a goto all become blocks and edges.
//
// A [Term] is what an expression computes, with each variable replaced by what was assigned to it, as in
// SSA form. Conditions have one normal form, so these all give the same [Fact] on their edge:
//
//	if err != nil {
//	if nil == err { … } else {
//	switch err { case nil: … default:
//	if failed := err != nil; failed {
//	if isFailure(err) {
//
// Terms are built when they are first asked for. They need no more than partial types, which is all that an editor has.
package cond
