// Package asset holds loaded models and textures, and the library that shares
// them by ID. It knows no file format and no GPU.
package asset

// ID names an asset wherever its file is moved: 16 hexadecimal digits, or
// "builtin:" and the name of a primitive. The empty ID names nothing.
type ID string
