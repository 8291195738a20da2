package models

import (
	"go/types"
	"slices"
	"strings"

	"github.com/statuslint/statuslint/internal/errflow/gotype"
)

// Code that protoc generates has the user's names, so it is known by its shape.

// CalledProtocol returns the protocol over which a method of a client makes a request or reads a stream.
func CalledProtocol(fn *types.Func, receiver types.Type) Protocol {
	switch signature := fn.Signature(); {
	case RoleOf(fn) == CallRPC:
		return ProtocolOf(fn.Pkg())
	case takesContextFirst(fn) && variadicProtocol(signature, RPCCallOption) != NoProtocol:
		return variadicProtocol(signature, RPCCallOption)
	case slices.Contains(streamReaders, fn.Name()) && hasMethods(receiver, "CloseSend", "RecvMsg", "Trailer"):
		return GRPC
	case slices.Contains(streamReaders, fn.Name()):
		return ProtocolOfType(onlyField(receiver), RPCConnection)
	}
	return generatedClient(gotype.Named(receiver))
}

// streamReaders give the status with which a server ends a stream. Send gives only io.EOF then.
var streamReaders = []string{"Recv", "RecvMsg", "CloseAndRecv", "Receive", "CloseAndReceive"}

// generatedClient recognises the interface XClient by the constructor beside it:
//
//	func NewXClient(connect.HTTPClient, string, ...connect.ClientOption) XClient
func generatedClient(named *types.Named) Protocol {
	if named == nil || named.Obj().Pkg() == nil || !types.IsInterface(named) {
		return NoProtocol
	}
	constructor, ok := named.Obj().Pkg().Scope().Lookup("New" + named.Obj().Name()).(*types.Func)
	if !ok || constructor.Signature().Params().Len() == 0 {
		return NoProtocol
	}
	return ProtocolOfType(constructor.Signature().Params().At(0).Type(), RPCConnection)
}

// RegisteredProtocol returns the protocol over which a function serves one of its arguments, and the index of that.
//
//	RegisterXServer(grpc.ServiceRegistrar, XServer)
//	NewXHandler(XHandler, ...connect.HandlerOption)
//	RegisterXHandler(*connect.Server, XHandler)
func RegisteredProtocol(fn *types.Func) (p Protocol, service int) {
	signature := fn.Signature()
	switch params := signature.Params(); {
	case RoleOf(fn) == RegisterRPC:
		return ProtocolOf(fn.Pkg()), 1
	case params.Len() != 2 || signature.Recv() != nil:
	case strings.HasPrefix(fn.Name(), "Register") && types.IsInterface(params.At(1).Type()):
		return ProtocolOfType(params.At(0).Type(), RPCServer), 1
	case strings.HasPrefix(fn.Name(), "New") && types.IsInterface(params.At(0).Type()):
		return variadicProtocol(signature, RPCServerOption), 0
	}
	return NoProtocol, 0
}

// IsRPCHandler reports whether a function with this signature could serve an RPC.
func IsRPCHandler(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	if params.Len() == 0 || params.Len() > 3 || results.Len() == 0 || gotype.ErrorIndex(results) != results.Len()-1 {
		return false
	}
	last := params.At(params.Len() - 1).Type()
	if TypeOf(last) == RPCInput || ServesStream(signature) {
		return true
	}
	return params.Len() == 2 && results.Len() == 2 && TypeOf(params.At(0).Type()) == Context &&
		hasMethods(last, "ProtoReflect") && hasMethods(results.At(0).Type(), "ProtoReflect")
}

// ServesStream reports whether a handler gets a stream.
func ServesStream(handler *types.Signature) bool {
	last := handler.Params().At(handler.Params().Len() - 1).Type()
	return TypeOf(last) == RPCStream || TypeOf(onlyField(last)) == RPCStream || hasMethods(last, "SetTrailer", "SendMsg")
}

// LikelyProtocol tells which library a handler is written for, where nothing registers it.
func LikelyProtocol(handler *types.Signature) Protocol {
	for param := range handler.Params().Variables() {
		if p := max(ProtocolOfType(param.Type(), RPCInput), ProtocolOfType(param.Type(), RPCStream)); p != NoProtocol {
			return p
		}
	}
	if handler.Recv() == nil || gotype.Struct(handler.Recv().Type()) == nil {
		return NoProtocol
	}
	for field := range gotype.Struct(handler.Recv().Type()).Fields() {
		if field.Embedded() && strings.HasPrefix(field.Name(), "Unimplemented") && strings.HasSuffix(field.Name(), "Server") {
			return GRPC
		}
	}
	return NoProtocol
}

func variadicProtocol(signature *types.Signature, role TypeRole) Protocol {
	if !signature.Variadic() {
		return NoProtocol
	}
	return ProtocolOfType(gotype.Element(signature.Params().At(signature.Params().Len()-1).Type()), role)
}

func hasMethods(t types.Type, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !gotype.HasMethod(t, name) })
}

// onlyField returns the type of the one field of a struct, or nil.
func onlyField(t types.Type) types.Type {
	if fields := gotype.Struct(t); fields != nil && fields.NumFields() == 1 {
		return fields.Field(0).Type()
	}
	return nil
}
