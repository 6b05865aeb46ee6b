// Package icons holds the editor's named vector icons, and rasterises them at any size.
// Most are Google's Material icons; the shapes and tools are drawn here.
package icons

import (
	"image"
	"image/draw"
	"maps"
	"slices"
	"sync"

	"golang.org/x/exp/shiny/iconvg"
	material "golang.org/x/exp/shiny/materialdesign/icons"
)

var materialIcons = map[string][]byte{
	"add": material.ContentAdd, "remove": material.ContentRemove, "close": material.NavigationClose,
	"check": material.NavigationCheck, "more": material.NavigationMoreVert, "search": material.ActionSearch,
	"closed": material.NavigationChevronRight, "up": material.NavigationExpandLess, "open": material.NavigationExpandMore,
	"eye": material.ActionVisibility, "eye-off": material.ActionVisibilityOff,
	"lock": material.ActionLock, "unlock": material.ActionLockOpen,
	"undo": material.ContentUndo, "redo": material.ContentRedo, "reset": material.AVReplay,
	"copy": material.ContentContentCopy, "cut": material.ContentContentCut, "paste": material.ContentContentPaste,
	"delete": material.ActionDelete, "rename": material.EditorModeEdit, "save": material.ContentSave,
	"folder": material.FileFolder, "folder-open": material.FileFolderOpen, "folder-new": material.FileCreateNewFolder,
	"import": material.FileFileDownload, "image": material.ImagePhoto, "scene": material.ImageLandscape,
	"console": material.ActionCode, "history": material.ActionHistory, "keyboard": material.HardwareKeyboard,
	"info": material.ActionInfoOutline, "warning": material.AlertWarning, "error": material.AlertError,
	"help": material.ActionHelpOutline, "bug": material.ActionBugReport, "star": material.ToggleStar,
	"move": material.ActionOpenWith, "world": material.SocialPublic, "grid": material.ImageGridOn,
	"frame": material.ImageFilterCenterFocus, "pivot": material.ImageAdjust, "center": material.ImageCenterFocusStrong,
	"camera": material.AVVideocam, "sun": material.ImageWBSunny, "pointlight": material.ActionLightbulbOutline,
	"spotlight": material.EditorHighlight, "path": material.ActionTimeline, "material": material.ImagePalette,
	"group": material.MapsLayers, "component": material.ActionExtension,
	"branch": material.CommunicationCallSplit, "conflict": material.CommunicationCallMerge, "restore": material.ActionSettingsBackupRestore,
	"play": material.AVPlayArrow, "pause": material.AVPause, "step": material.AVSkipNext, "stop": material.AVStop, "pin": material.ActionBookmark,
	"here": material.MapsPersonPinCircle, "gamepad": material.HardwareVideogameAsset, "window": material.ActionOpenInNew, "speed": material.AVSlowMotionVideo,
	"profiler": material.EditorInsertChart, "walker": material.MapsDirectionsWalk, "trigger": material.ImageFlashOn, "collider": material.EditorBorderOuter,
	"fog": material.ImageBlurLinear, "shader": material.ImageGradient, "export": material.FileFileUpload,
	"list": material.ActionViewList, "tiles": material.ActionViewModule, "settings": material.ImageTune,
	"prefab": material.DeviceWidgets, "apply": material.EditorPublish,
	"layers": material.ImageFilterNone, "note": material.CommunicationComment, "isolate": material.ImageCenterFocusWeak, "dice": material.PlacesCasino,
	"align": material.EditorFormatAlignLeft, "distribute": material.ActionViewWeek, "mirror": material.ImageFlip, "array": material.NavigationApps,
	"scatter": material.ImageGrain, "brush": material.ImageBrush, "replace": material.ActionSwapHoriz,
	"sprite": material.ImageCropOriginal, "tilemap": material.ActionDashboard, "body2d": material.ImageCropSquare, "rect": material.ImageTransform, "text": material.EditorTitle,
	"rules": material.ActionAssignment, "variable": material.EditorFunctions, "timeline": material.AVMovie, "script": material.ActionCode,
	"key": material.CommunicationVPNKey, "record": material.AVFiberManualRecord,
	"pushable": material.ContentArchive, "agent": material.HardwareSecurity, "goal": material.ContentFlag, "rewind": material.AVFastRewind,
	"playtest": material.AVPlaylistAddCheck, "navigation": material.MapsMap, "reach": material.ActionAccessibility,
	"opacity": material.ActionOpacity, "joint": material.ContentLink, "lookat": material.MapsMyLocation, "follow": material.MapsDirections,
	"animator": material.MapsDirectionsRun, "emitter": material.SocialWhatsHot, "terrain": material.MapsTerrain, "sound": material.AVVolumeUp,
}

// Names lists the icons, sorted.
func Names() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(materialIcons)), maps.Keys(drawings))))
}

type key struct {
	name string
	size int
}

var masks sync.Map // key to *image.Alpha

// Mask returns an icon as a square of size pixels; an unknown name gives a
// puzzle piece. Masks are shared, and must not be changed.
func Mask(name string, size int) *image.Alpha {
	if mask, ok := masks.Load(key{name, size}); ok {
		return mask.(*image.Alpha)
	}
	mask := image.NewAlpha(image.Rect(0, 0, size, size))
	if drawing, ok := drawings[name]; ok {
		drawing(&pen{mask})
	} else {
		data, known := materialIcons[name]
		if !known {
			data = materialIcons["component"]
		}
		var r iconvg.Rasterizer
		r.SetDstImage(mask, mask.Rect, draw.Src)
		if err := iconvg.Decode(&r, data, nil); err != nil {
			panic(err) // the data is compiled in
		}
	}
	shared, _ := masks.LoadOrStore(key{name, size}, mask)
	return shared.(*image.Alpha)
}
