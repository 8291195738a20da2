package names

import "github.com/firebase/genkit/go/core"

const untyped = "NOT_FOUND"

type row struct{ name core.StatusName } // want `core.StatusName`

func httpCodes(r row, p *row, text string) []int {
	name := &r.name
	if core.HTTPStatusCode(row{}.name) == 500 { // want `HTTPCode method`
		return nil
	}
	asValue := core.HTTPStatusCode // want `HTTPCode method`
	return []int{
		asValue(r.name),
		core.HTTPStatusCode(p.name),                         // want `core.HTTPStatusCode is deprecated; use the status's HTTPCode method`
		core.HTTPStatusCode(*name),                          // want `HTTPCode method`
		core.HTTPStatusCode(r.name + "X"),                   // want `HTTPCode method`
		core.HTTPStatusCode("NOT_FOUND"),                    // want `HTTPCode method`
		core.HTTPStatusCode(untyped),                        // want `HTTPCode method`
		core.HTTPStatusCode(core.NOT_FOUND),                 // want `HTTPCode method`
		core.HTTPStatusCode(core.StatusName(text)),          // want `HTTPCode method` `core.StatusName`
		core.HTTPStatusCode(core.StatusFromHTTPCode(404)),   // want `HTTPCode method` `FromHTTPCode`
		core.HTTPStatusCode(core.AsGenkitError(nil).Status), // want `HTTPCode method` `status.Convert`
		core.HTTPStatusCode( // want `HTTPCode method`
			r.name, // why
		),
	}
}

type found bool

func codes(r row, next func() row) {
	_ = core.StatusNameToCode[r.name]          // want `use the status's Code method, but Code gives 2`
	_ = core.StatusNameToCode[core.ABORTED]    // want `Code method$`
	_ = core.StatusNameToCode[r.name /* as */] // want `Code method, but Code gives 2`
	_ = core.StatusNameToCode["TEAPOT"]        // want `Code gives 2 for the made-up "TEAPOT"`

	code, ok := core.StatusNameToCode[r.name]                        // want `Code and IsValid methods, but Code gives 2`
	code, ok = core.StatusNameToCode[core.ABORTED]                   // want `Code and IsValid methods$`
	code, _ = core.StatusNameToCode[next().name]                     // want `Code and IsValid methods, but Code gives 2`
	code, ok = core.StatusNameToCode[next().name]                    // want `on a variable that holds it`
	if _, known := core.StatusNameToCode[next().name]; known && ok { // want `Code and IsValid methods$`
		return
	}
	if _, known := core.StatusNameToCode[r.name]; !known { // want `Code and IsValid methods$`
		return
	}
	var typed found
	code, typed = core.StatusNameToCode[r.name] // want `on a variable`
	_, _ = code, typed

	for range core.StatusNameToCode { // want `status.Names\(\) lists them all`
	}
}
