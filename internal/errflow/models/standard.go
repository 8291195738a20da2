package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/codes"
	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

var standard = []library{
	{packages: "errors", functions: []row{
		{"New", NewText, 0}, {"Join", Join, 0}, {"Is", Is, 0}, {"As", As, 0}, {"AsType", AsType, 0}, {"Unwrap", Unwrap, 0},
	}},
	{packages: "fmt", functions: []row{
		{"Errorf", FormatWrapping, 0},
		{"Sprint*", Print, Pure},
		{"Append*", Print, 0},
		{"Fprint*", Write, 0},
		{"Print*", Log, 0},
		{"Sscan*", NoRole, Pure | Parses},
		{"Scan* Fscan*", NoRole, Draws},
		{"*f", NoRole, TakesFormat},
	}},
	{
		packages:  "context",
		functions: []row{{"Context.Err Cause", ContextError, 0}, {"Cause", NoRole, ReadsCause}},
		types:     map[string]TypeRole{"Context": Context},
	},
	{
		packages: "strings bytes",
		functions: []row{
			{"Compare Contains Count Equal EqualFold HasPrefix HasSuffix Index LastIndex", Search, 0},
			{"Buffer.WriteTo Reader.WriteTo", WriteTo, 0},
			{"Builder.Write* Buffer.Write*", Write, 0},
			{"Replace* Repeat Replacer.Replace", Transform, Masks},
			{"*.Read* Buffer.Next", NoRole, Draws},
		},
		types: map[string]TypeRole{"Builder": TextBuffer, "Buffer": TextBuffer},
	},
	{packages: "strconv net/url net/mail net/netip time", functions: []row{{"Parse* MustParse* Atoi Unquote* *.Unmarshal*", NoRole, Parses}}},
	{packages: "net/url", functions: []row{{"Values.Set Values.Add", StoreText, 0}}},
	{packages: "strings bytes strconv html net/url", functions: []row{{"*", Transform, 0}}},
	{packages: "regexp", functions: []row{
		{"Match* Regexp.Match* Regexp.FindString Regexp.FindStringIndex", SearchIn, 0},
		{"Compile* MustCompile*", CompilePattern, 0},
	}},
	{packages: "maps", functions: []row{{"Copy Insert", NoRole, FillsMap}}},
	{packages: "slices", functions: []row{{"Contains", SearchIn, 0}}},
	{
		packages: `bytes cmp encoding/base64 encoding/hex errors maps math net/mail net/netip net/url path reflect regexp slices
			strconv strings time unicode unicode/utf8`,
		functions: []row{{"*", NoRole, Pure}},
	},
	{
		packages:  "encoding/json encoding/json/v2",
		functions: []row{{"MarshalWrite MarshalEncode", Write, Encodes}, {"Marshal*", Marshal, 0}, {"Valid NewDecoder", NoRole, Pure}},
	},
	{
		packages: "encoding/json encoding/json/v2 encoding/xml encoding/csv encoding/base32 encoding/base64 encoding/hex encoding/gob encoding/binary",
		functions: []row{
			{"*", NoRole, Parses},
			{"Unmarshal* *.Decode* Decode*", NoRole, Pure},
			{"Encoder.Encode", Write, Encodes},
			{"Reader.Read Decoder.Token", NoRole, Draws},
		},
	},
	{packages: "encoding/json encoding/json/jsontext encoding/xml bufio", functions: []row{{"NewEncoder NewWriter", WrapWriter, 0}}},
	{packages: "io bufio net/http", functions: []row{{"WriteString *.Write *.WriteString", Write, 0}}},
	{packages: "io bufio os net database/sql", functions: []row{{"Read* *.Read* *.Scan Scanner.Text Scanner.Bytes *.Accept* *.Next", NoRole, Draws}}},
	{packages: "io", functions: []row{{"Copy", Write, 0}, {"ReadFull", ReadInto, 0}}},
	{packages: "text/template html/template", functions: []row{{"Template.Execute Template.ExecuteTemplate", Render, Renders}}},
	{packages: "runtime runtime/debug", functions: []row{{"Stack", TraceStack, 0}}},
	{packages: "net/http/httputil", functions: []row{{"Dump*", NoRole, KeepsContext}}},
	{packages: "database/sql", functions: []row{{"*.Ping*", NoRole, Polls}}},
	{packages: "mime text/template html/template go/parser", functions: []row{{"ParseMediaType Template.Parse ParseExpr", NoRole, Pure | Parses}}},
	{
		packages: "net/http",
		functions: []row{
			{"Error", Write, TakesCode},
			{"Redirect", Write, 0},
			{"ResponseWriter.WriteHeader", NoRole, TakesCode},
			{"Flusher.Flush ResponseController.Flush", Flush, 0},
			{"NewRequest*", NoRole, MakesRequest},
			{"Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm", NoRole, PrintsURL},
			{"Get Head Client.Get Client.Head", NoRole, Fetches},
			{"NewRequest", NoRole, Uncancellable},
			{"NewRequest*", NoRole, KeepsContext},
			{"Header.Get", ReadHeader, 0},
			{"Request.BasicAuth", ReadBasicAuth, 0},
			{"Request.Parse*", NoRole, Pure | Parses},
		},
		types: map[string]TypeRole{"Request": Request, "Response": Response, "Header": Header},
	},
	{packages: "net net/url", types: map[string]TypeRole{"Error": NetworkError}},
	{
		packages:  "time",
		functions: []row{{"Sleep", Wait, 0}, {"Now", GenerateValue, Impure}, {"Since Until", NoRole, Impure}},
		types:     map[string]TypeRole{"Time": Time, "Duration": Duration},
	},
	{packages: "sync", functions: []row{{"Cond.Wait WaitGroup.Wait", Wait, 0}}},
	{packages: "crypto/rand math/rand math/rand/v2", functions: []row{{"Text Int* Uint* N", GenerateValue, 0}, {"Read", ReadRandom, 0}}},
	{packages: "uuid", functions: []row{{"New NewV[47]", GenerateValue, 0}, {"Parse MustParse *.Unmarshal*", NoRole, Pure | Parses}}},
	{packages: "os", functions: []row{{"Exit", Exit, 0}, {"Getenv LookupEnv", ReadEnvironment, 0}}},
	{packages: "runtime", functions: []row{{"Goexit", Exit, 0}}},
	{packages: "log", functions: []row{{"Fatal* Panic* Logger.Fatal* Logger.Panic*", Exit, 0}}},
	{packages: "testing", functions: []row{{"*.Fatal* *.Skip *.Skipf *.SkipNow *.FailNow", Exit, 0}}},
	{packages: "log/slog", functions: []row{{"Value.Any", NoRole, ReadsLog}}},
	{packages: "log log/slog testing", functions: []row{{"*", Log, 0}}},
}

// standardRoots are the standard library's top folders. A missing dot would not
// tell them: a user's module may be called "app".
var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug encoding errors flag
	fmt go hash html image internal io iter log maps math mime net os path reflect regexp runtime slices sort strconv strings sync
	syscall testing text time unicode uuid vendor`)

// IsStandard reports whether pkg belongs to the standard library. The nil package holds the type error.
func IsStandard(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	root, _, _ := strings.Cut(pkg.Path(), "/")
	return slices.Contains(standardRoots, root)
}

// IsStandardType reports whether t is, or points to, a named type of the standard library.
func IsStandardType(t types.Type) bool {
	named := gotype.Named(t)
	return named != nil && IsStandard(named.Obj().Pkg())
}

// ContextStatus returns the status of context.Canceled or context.DeadlineExceeded.
func ContextStatus(variable *types.Var) (codes.Status, bool) {
	s, ok := contextErrors[gotype.ID(variable)]
	return s, ok
}

var contextErrors = map[string]codes.Status{"context.Canceled": codes.Cancelled, "context.DeadlineExceeded": codes.DeadlineExceeded}

// RandomSourceID is that of the variable which holds a reader of random bytes.
const RandomSourceID = "crypto/rand.Reader"

// IsResponseWriter reports whether t has the methods of http.ResponseWriter.
func IsResponseWriter(t types.Type) bool {
	return t != nil && gotype.HasMethod(t, "WriteHeader") && gotype.HasMethod(t, "Header") && gotype.HasMethod(t, "Write")
}

// AnswersClients reports whether a function with a parameter of type t is a handler.
func AnswersClients(t types.Type) bool {
	return TypeOf(t) == Exchange || (types.IsInterface(t) && IsResponseWriter(t))
}

// IsEncoding reports whether a method is one that encoders find by reflection, such as UnmarshalJSON.
func IsEncoding(name string) bool {
	return strings.HasPrefix(name, "Marshal") || strings.HasPrefix(name, "Unmarshal") || strings.HasPrefix(name, "Gob")
}

// implicitCalls are the functions that the language calls, and the methods of a program that libraries are known to call.
var implicitCalls = strings.Fields(`init main _
	Error Unwrap Is As String GoString Format LogValue GRPCStatus GetStatus StatusCode Timeout
	ServeHTTP RoundTrip Render Header Write WriteHeader Flush Read Close Scan Value`)

// IsCalledImplicitly reports whether a function or a method may run although the program never names it.
func IsCalledImplicitly(name string) bool {
	return slices.Contains(implicitCalls, name) || IsEncoding(name)
}
