package luabind

import "embed"

// Definitions holds the API for the Lua language server, in the folder "types".
//
//go:embed types/*.lua
var Definitions embed.FS
