package main

import "path/filepath"

const glfw = "github.com/go-gl/glfw/v3.3/glfw"

var goFont = notice{title: "the Go font", file: "../ttfs/README"}

// licensedInReadme are the modules whose README is their only licence file.
var licensedInReadme = []string{"github.com/arl/gobj", "github.com/arl/math32"}

// bundled is what a package holds that its module's licence files do not cover. A relative path is from the package's folder.
var bundled = map[string][]notice{
	"github.com/inkyblackness/imgui-go/v4": {
		{title: "Dear ImGui", file: "_licenses/imgui-LICENSE.txt"},
		{"Dear ImGui's font ProggyClean, on the same terms", "imgui/imgui_draw.cpp", "// ProggyClean.ttf\n", "//---"},
		{"stb_rect_pack, stb_textedit and stb_truetype", "imgui/imstb_truetype.h", "This software is available under 2 licenses", "*/"},
	},
	glfw: {
		{title: "GLFW", file: "glfw/LICENSE.md"},
		{"GLFW's gamepad mappings, from SDL", "glfw/src/mappings.h", "// Simple DirectMedia Layer", "const char*"},
	},
	"github.com/go-gl/gl/v3.3-core/gl": {
		{"the OpenGL declarations", "package.go", "// Copyright (c) 2010 Khronos", "// Package gl"},
		{"khrplatform.h", "KHR/khrplatform.h", "** Copyright", "*/"},
	},
	"github.com/qmuntal/draco-go/draco":        {{title: "Google's Draco", file: "/usr/share/common-licenses/Apache-2.0"}},
	"github.com/ebitengine/oto/v3":             nil, // it only calls the system's ALSA
	"github.com/sqweek/dialog":                 nil, // and this its GTK
	"golang.org/x/image/font/gofont/gobold":    {goFont},
	"golang.org/x/image/font/gofont/goregular": {goFont},
}

// windowsNotices is what only one system's build holds. For Windows that is mostly the compiler's runtimes, which are linked statically.
func windowsNotices(packages []linked) []notice {
	notices := []notice{
		{title: "The mingw-w64 runtime, winpthreads included", file: "/usr/share/doc/mingw-w64-common/copyright"},
		{title: "GCC's runtime (libgcc, libstdc++), with its Runtime Library Exception", file: "/usr/share/doc/gcc-mingw-w64-base/copyright"},
		{title: "The GNU GPL 3, to which that is an exception", file: "/usr/share/common-licenses/GPL-3"},
	}
	for _, p := range packages {
		if p.ImportPath == glfw {
			notices = append(notices,
				notice{"The DirectInput header in GLFW", filepath.Join(p.Dir, "glfw/deps/mingw/dinput.h"), " * Copyright", " */"},
				notice{"The XInput header in GLFW", filepath.Join(p.Dir, "glfw/deps/mingw/xinput.h"), " * The Wine project", " */"},
				notice{title: "The GNU LGPL 2.1, which those headers name", file: "/usr/share/common-licenses/LGPL-2.1"})
			break
		}
	}
	return notices
}
