package models

import (
	"go/types"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// A Protocol is an RPC library. All have the same codes, and none reads the errors of another.
type Protocol uint8

// The protocols.
const (
	NoProtocol Protocol = iota
	GRPC
	Connect
	ConnectV2
	// GoogleAPI is that of Google's generated clients, whose errors have a gRPC status and may have an HTTP code.
	GoogleAPI

	// ProtocolCount lets a loop range over all protocols.
	ProtocolCount
)

// Import paths that fixes need.
const (
	GRPCStatusPath = "google.golang.org/grpc/status"
	ConnectPath    = "connectrpc.com/connect"
	ConnectV2Path  = "connectrpc.com/connect/v2"
)

const (
	grpcPath         = "google.golang.org/grpc"
	grpcInternalPath = "google.golang.org/grpc/internal/status"
	gaxPath          = "github.com/googleapis/gax-go/v2"
)

var protocolOfPackage = map[string]Protocol{
	grpcPath: GRPC, GRPCStatusPath: GRPC, grpcInternalPath: GRPC, ConnectPath: Connect, ConnectV2Path: ConnectV2, gaxPath: GoogleAPI,
}

var protocols = [ProtocolCount]struct{ name, failure string }{
	GRPC:      {"gRPC", "gRPC status"},
	Connect:   {"Connect", "Connect error"},
	ConnectV2: {"Connect v2", "Connect v2 error"},
	GoogleAPI: {"gRPC", "apierror.APIError"},
}

var rpcLibraries = []library{
	{
		packages: grpcPath,
		functions: []row{
			{"NewServer", NewRPCServer, 0},
			{"UnaryInterceptor StreamInterceptor ChainUnaryInterceptor ChainStreamInterceptor", InterceptRPC, 0},
			{"Server.RegisterService ServiceRegistrar.RegisterService", RegisterRPC, 0},
		},
		types: map[string]TypeRole{
			"CallOption": RPCCallOption, "ServerOption": RPCServerOption, "Server": RPCServer, "ServiceRegistrar": RPCServer,
			"UnaryHandler": RPCNextUnary, "StreamHandler": RPCNextStream, "UnaryInvoker": RPCInvoker, "Streamer": RPCInvoker,
		},
	},
	{packages: GRPCStatusPath, functions: []row{{"Error", NewRPCError, 0}, {"Errorf", NewRPCError, TakesFormat}, {"Code Convert FromError", ReadRPCStatus, 0}}},
	{packages: GRPCStatusPath, functions: []row{{"New", NewRPCStatus, 0}, {"Newf", NewRPCStatus, TakesFormat}}},
	{packages: grpcInternalPath, functions: []row{{"Status.Err", RPCStatusError, 0}}},
	{packages: gaxPath, types: map[string]TypeRole{"CallOption": RPCCallOption}},
	{
		packages:  ConnectPath + " " + ConnectV2Path,
		functions: []row{{"NewError", NewRPCError, 0}, {"CodeOf", ReadRPCStatus, 0}, {"Client.Call*", CallRPC, 0}},
		types:     map[string]TypeRole{"Error": RPCError},
	},
	{
		packages: ConnectPath,
		functions: []row{
			{"*ForClient*.Receive *ForClient*.CloseAndReceive *ForClient.Err", CallRPC, 0},
			{"WithInterceptors", InterceptRPC, 0},
			{"New*Handler New*HandlerSimple", RegisterRPC, 0},
		},
		types: map[string]TypeRole{
			"HandlerOption": RPCServerOption, "Option": RPCServerOption, "HTTPClient": RPCConnection,
			"UnaryFunc": RPCNextUnary, "StreamingHandlerFunc": RPCNextStream,
			"Request": RPCInput, "ClientStream": RPCStream, "ServerStream": RPCStream, "BidiStream": RPCStream,
		},
	},
	{
		packages:  ConnectV2Path,
		functions: []row{{"Errorf", NewRPCError, TakesFormat}, {"Error.WithCause Error.WithDetail", RPCErrorCopy, 0}, {"NewServer", NewRPCServer, 0}},
		types: map[string]TypeRole{
			"Server": RPCServer, "Client": RPCConnection, "ClientStream": RPCConnection, "ServerStream": RPCStream,
			"ServerFunc": RPCNext, "ClientFunc": RPCInvoker,
		},
	},
}

func (p Protocol) String() string { return protocols[p].name }

// Failure names the protocol's errors. It is the Provider of a failed call's origin.
func (p Protocol) Failure() string { return protocols[p].failure }

// Reads reports whether the protocol's functions see the code in an error of another.
func (p Protocol) Reads(other Protocol) bool { return p.String() == other.String() }

// ProtocolOfFailure is the inverse of [Protocol.Failure].
func ProtocolOfFailure(provider string) Protocol {
	for p := range ProtocolCount {
		if p.Failure() == provider {
			return p
		}
	}
	return NoProtocol
}

// ProtocolOf returns the protocol that a package belongs to.
func ProtocolOf(pkg *types.Package) Protocol {
	if pkg == nil {
		return NoProtocol
	}
	return protocolOfPackage[pkg.Path()]
}

// ProtocolOfType returns the protocol of t if it has the role.
func ProtocolOfType(t types.Type, role TypeRole) Protocol {
	if TypeOf(t) != role {
		return NoProtocol
	}
	return ProtocolOf(gotype.Named(t).Obj().Pkg())
}

// HasGRPCStatus reports whether gRPC finds a status in an error of type t.
func HasGRPCStatus(t types.Type) bool { return t != nil && gotype.HasMethod(t, "GRPCStatus") }
