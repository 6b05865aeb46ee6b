#!/bin/sh
# Builds the Linux archive, the .deb and the Windows zip into bin/dist. `make dist` runs it.
set -eu
cd "$(dirname "$0")/.."
umask 022

version=$(scripts/version.sh)
arch=$(go env GOARCH)
maintainer=${MAINTAINER:-"Plinth <nobody@plinth.invalid>"} # dpkg wants one
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH CGO_ENABLED=1

out=$PWD/bin/dist
stage=$out/stage
rm -rf "$out"
mkdir -p "$stage"
trap 'rm -rf "$stage"' EXIT
go build -trimpath -o "$stage/distfiles" ./scripts/distfiles

# build FILE LINKER_FLAGS
build() {
	go build -trimpath -ldflags "-s -w -X main.version=$version -extldflags \"$2\"" -o "$1" ./cmd/editor
}

# documents DIR
documents() {
	mkdir -p "$1"
	cp -R README.md CHANGELOG.md docs "$1"
	cp internal/licences/licences.txt "$1/THIRD-PARTY-LICENCES.txt"
}

# settle DIR makes modes and times the same on every machine.
settle() {
	chmod -R u=rwX,go=rX "$1"
	find "$1" -exec touch -h -d "@$SOURCE_DATE_EPOCH" {} +
}

# The archive is laid out as a prefix, so it can be unpacked over ~/.local or /usr/local.
linux=plinth-$version-linux-$arch
archive() {
	tree=$stage/$linux
	build "$tree/bin/plinth" -Wl,-z,relro,-z,now
	documents "$tree/share/doc/plinth"
	"$stage/distfiles" icons "$tree/share/icons/hicolor"
	desktop-file-validate scripts/plinth.desktop
	install -D -m 644 scripts/plinth.desktop "$tree/share/applications/plinth.desktop"
	mkdir -p "$tree/share/man/man1"
	gzip -9n >"$tree/share/man/man1/plinth.1.gz" <<-END
		.TH PLINTH 1 $(date -u -d "@$SOURCE_DATE_EPOCH" +%F) "Plinth $version"
		.SH NAME
		plinth \\- 3D and 2D level editor
		.SH DESCRIPTION
		.nf
		$(COLUMNS=72 "$tree/bin/plinth" --help | sed 's/-/\\-/g')
		.fi
		.SH SEE ALSO
		The manual, which begins at share/doc/plinth/README.md.
	END
	settle "$tree"
	tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -I 'gzip -9n' -cf "$out/$linux.tar.gz" "$linux"
}

deb() {
	tree=$stage/debian/plinth
	doc=$tree/usr/share/doc/plinth
	mkdir -p "$tree/DEBIAN"
	cp -R "$stage/$linux" "$tree/usr"
	{
		printf 'No licence has been stated for Plinth itself.\n\n'
		printf 'Debian also has the Apache licence, in /usr/share/common-licenses/Apache-2.0.\n\n'
		cat "$doc/THIRD-PARTY-LICENCES.txt"
	} >"$doc/copyright"
	ln -sf copyright "$doc/THIRD-PARTY-LICENCES.txt"
	printf 'plinth (%s) unstable; urgency=medium\n\n  * Built from the repository, whose log lists the changes.\n\n -- %s  %s\n' \
		"$version" "$maintainer" "$(date -uR -d "@$SOURCE_DATE_EPOCH")" | gzip -9n >"$doc/changelog.gz"

	printf 'Source: plinth\n\nPackage: plinth\nArchitecture: any\n' >"$stage/debian/control"
	linked=$(cd "$stage" && dpkg-shlibdeps -O debian/plinth/usr/bin/plinth)
	# GLFW opens these itself, and libGL opens a driver, so the program's header does not name them.
	loaded="libglx0, libgl1-mesa-dri, libx11-xcb1, libxcursor1, libxi6, libxinerama1, libxrandr2, libxrender1, libxxf86vm1"
	cat >"$tree/DEBIAN/control" <<-END
		Package: plinth
		Version: $version
		Architecture: $(dpkg --print-architecture)
		Maintainer: $maintainer
		Installed-Size: $(du -sk --apparent-size "$tree/usr" | cut -f1)
		Depends: ${linked#shlibs:Depends=}, $loaded
		Recommends: git, blender, python3-numpy, assimp-utils
		Suggests: fonts-noto-core, fonts-noto-cjk
		Section: graphics
		Priority: optional
		Description: 3D and 2D level editor with its own engine
		 Plinth lays out scenes from glTF kit pieces, by mouse or from a console,
		 plays them while they are tweaked, and saves them as plain text that git
		 merges by entity and field. Its window needs X11 and OpenGL 3.3.
	END
	(cd "$tree" && find usr -type f | LC_ALL=C sort | xargs -d '\n' md5sum >DEBIAN/md5sums)
	settle "$tree"
	dpkg-deb --root-owner-group --build "$tree" "$out" >/dev/null
}

# The program is a console one, so that a shell waits for its sub-commands and shows what they print.
windows() {
	name=plinth-$version-windows-amd64
	tree=$stage/$name
	mingw=x86_64-w64-mingw32
	"$stage/distfiles" ico "$stage/plinth.ico"
	(cd "$stage" && echo '1 ICON "plinth.ico"' | $mingw-windres -O coff -o icon.o)
	(
		export GOOS=windows GOARCH=amd64 CC=$mingw-gcc-win32 CXX=$mingw-g++-win32
		build "$tree/plinth.exe" "-static '$stage/icon.o'"
	)
	if $mingw-objdump -p "$tree/plinth.exe" | grep 'DLL Name: lib'; then
		echo "plinth.exe needs those DLLs, which Windows does not have" >&2
		exit 1
	fi
	documents "$tree"
	settle "$tree"
	(cd "$stage" && find "$name" | LC_ALL=C sort | TZ=UTC zip -q9X -@ "$out/$name.zip")
}

archive
deb
windows
(cd "$out" && sha256sum plinth* >SHA256SUMS)
du -h bin/dist/plinth*
