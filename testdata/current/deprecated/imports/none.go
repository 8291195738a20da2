package imports

func noImports() int { return renamed.HTTPCode } // want `deprecated`
