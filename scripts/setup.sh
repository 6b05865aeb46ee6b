#!/bin/sh
# setup.sh build|test|lint|dist|distcheck installs what that job needs and the machine lacks.
# System packages come from Debian; Go, if it is too old, and golangci-lint come
# from conda-forge, into .cache/tools; the glTF validator comes from npm, into
# .cache/validator.
set -eu
cd "$(dirname "$0")/.."

packages="g++ pkg-config xorg-dev libgl1-mesa-dev libgl1-mesa-dri libgtk-3-dev libasound2-dev"
case $1 in
test)
	packages="$packages xvfb xdotool openbox fonts-dejavu-core assimp-utils blender python3-numpy tiled git gdb"
	command -v npm >/dev/null || packages="$packages npm"
	;;
dist) packages="$packages dpkg-dev desktop-file-utils g++-mingw-w64-x86-64-win32 zip" ;;
distcheck) packages="$packages git xvfb imagemagick unzip wine wine64" ;;
esac

# install_packages runs apt-get as root, and fails where it cannot.
install_packages() {
	as_root=
	if [ "$(id -u)" != 0 ]; then
		command -v sudo >/dev/null || return
		as_root=sudo
	fi
	echo "Installing $*"
	$as_root apt-get update -qq &&
		$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

if command -v apt-get >/dev/null; then
	missing=
	for package in $packages; do
		dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
	done
	# shellcheck disable=SC2086 # one word for each package
	if [ -n "$missing" ] && ! install_packages $missing; then
		echo "Some system packages are missing, and could not be installed from here. Run this as root, then try again:" >&2
		echo "    apt-get update && apt-get install --no-install-recommends$missing" >&2
		exit 1
	fi
elif [ "$(uname)" = Linux ] && ! pkg-config --exists gtk+-3.0 alsa gl x11 xcursor xrandr xinerama xi xxf86vm; then
	echo "Install your system's equivalents of these Debian packages: $packages" >&2
	exit 1
fi

# from_conda PACKAGE WHERE_ELSE [NAME]
from_conda() {
	if ! command -v micromamba >/dev/null; then
		echo "${3:-$1} is missing. Install it from $2, or install micromamba and run this again." >&2
		exit 1
	fi
	echo "Installing $1"
	[ -d .cache/tools/conda-meta ] && verb=install || verb=create
	micromamba "$verb" -y -q -p "$PWD/.cache/tools" -c conda-forge "$1" >/dev/null
}

if ! go list -m >/dev/null 2>&1; then
	oldest=$(sed -n 's/^go //p' go.mod)
	from_conda "go-nocgo>=$oldest" https://go.dev/dl "Go $oldest or later"
fi
if [ "$1" = lint ] && ! command -v golangci-lint >/dev/null; then
	from_conda golangci-lint https://golangci-lint.run
fi
if [ "$1" = test ] && [ ! -f .cache/validator/node_modules/gltf-validator/package.json ]; then
	echo "Installing gltf-validator"
	npm install --prefix .cache/validator --loglevel error --no-save --no-package-lock --no-audit --no-fund --ignore-scripts gltf-validator@2.0.0-dev.3.10 >/dev/null
fi
