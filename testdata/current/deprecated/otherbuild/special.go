//go:build special

package otherbuild

func status() {}
