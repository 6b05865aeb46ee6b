#!/bin/sh
# Prints the checkout's version, in a form that dpkg sorts by age: 1.2 at the
# tag v1.2, and 1.2+3.gabcdef0 three commits later. Before any tag it counts from 0.0.
set -eu
cd "$(dirname "$0")/.."

if [ ! -e .git ] || ! commit=$(git rev-parse --short=7 HEAD 2>/dev/null); then
	echo 0.0+unknown
	exit
fi
tag=$(git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null || true)
since=$(git rev-list --count "${tag:+$tag..}HEAD")
version=$(echo "${tag:-v0.0}" | sed 's/^v//; s/-/~/g')
[ "$since" = 0 ] || version="$version+$since.g$commit"
git diff --quiet HEAD || version="$version.dirty"
echo "$version"
