package ignore

//statuslint:ignore // want `names no check`
var a int

//statuslint:ignore wrapverb // want `gives no reason`
var b int

//statuslint:ignore wrapverb,wrapwerb a slip // want `unknown check "wrapwerb"`
var c int

// go vet and golangci-lint print a message as it is, and GitHub Actions would run this name.
//
//statuslint:ignore ##[error] a slip // want `unknown check "##\\x5berror\]"`
var workflow int

//statuslint:ignore wrapverb, leak both are known
var d int

//statuslint:ignored is some other comment
var e int

// statuslint:ignore wrapwerb a slip // want `unknown check "wrapwerb"`
var f int

var g int /* statuslint:ignore wrapverb */ // want `gives no reason`

var h int //nolint:unused //statuslint:ignore // want `names no check`

// i has an example:
//
//	//statuslint:ignore wrapwerb
var i int

//statuslint:ignore wrapverb TODO: say why // want `gives no reason`
var j int

var k int /* statuslint:ignore wrapverb, leak  TODO: say why */ // want `gives no reason`

//statuslint:ignore wrapverb TODO: remove once the client is updated
var l int

//statuslint:ignore wrapverb TODO
var m int

//statuslint:ignore wrapverb TODO: say why the provider's status must stay hidden
var n int
