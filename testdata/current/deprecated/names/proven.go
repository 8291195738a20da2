package names

import "github.com/firebase/genkit/go/core"

func statusOfAFailure(err error) string {
	if err == nil {
		return ""
	}
	return string(core.AsGenkitError(err).Status) // want `use status.Of`
}

func statusFor(code int) core.StatusName { // want `core.StatusName`
	if code == 0 {
		return "ABORTED"
	}
	return core.StatusFromHTTPCode(code) // want `FromHTTPCode`
}

func failWith(name core.StatusName) error { // want `core.StatusName`
	return core.NewError(name, "failed") // want `status.Base\(name\)$`
}

func failWithAnything(name core.StatusName) error { // want `core.StatusName`
	return core.NewError(name, "failed") // want `if that is never OK or a made-up name`
}

var _, _, _ = failWith(statusFor(404)), failWithAnything(statusFor(404)), failWithAnything("TEAPOT")

func codeIfValid(name core.StatusName) int { // want `core.StatusName`
	if code, ok := core.StatusNameToCode[name]; ok { // want `Code and IsValid methods$`
		return code
	}
	return(core.HTTPStatusCode)(name) // want `HTTPCode method`
}

var exact = float32(core.CodeNotFound) / 3 // want `convert that int`
