//go:build full

package tier

const full = true
