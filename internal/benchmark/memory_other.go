//go:build !unix

package main

import "os"

// peakBytes returns 0: the system does not tell, and the table goes without the row.
func peakBytes(*os.ProcessState) int64 { return 0 }
