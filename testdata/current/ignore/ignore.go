package ignore

//statuslint:ignore // want `names no check`
var a int

//statuslint:ignore wrapverb // want `gives no reason`
var b int

//statuslint:ignore wrapverb,wrapwerb a slip // want `unknown check "wrapwerb"`
var c int

//statuslint:ignore wrapverb, leak both are known
var d int

//statuslint:ignored is some other comment
var e int
