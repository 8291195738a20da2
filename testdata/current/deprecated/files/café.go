package files;import("io";"github.com/firebase/genkit/go/core")
func   untidy( )error{return core.NewError( core.NOT_FOUND,"%q",io.EOF )} // want `deprecated`