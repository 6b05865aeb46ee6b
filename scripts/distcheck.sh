#!/bin/bash
# distcheck.sh [archive|deb|clone|wine|root]... installs Plinth in each of those ways,
# outside the checkout, and does a small job with it. By default: all but root.
#
#   deb    installs the package on this system and removes it again, so it needs root or sudo
#   clone  builds the last commit
#   root   installs the package in a minimal Debian with no fonts; it needs root and debootstrap
#
# If SCREENSHOTS names a folder, each window's picture is kept there.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
dist=$checkout/bin/dist
screenshots=${SCREENSHOTS:+$(realpath "$SCREENSHOTS")}
work=$(mktemp -d)
export WINEPREFIX=$work/wine-prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
as_root=(env)
[ "$(id -u)" = 0 ] || as_root=(sudo env)
apt=(DEBIAN_FRONTEND=noninteractive apt-get -y -qq -o DPkg::Lock::Timeout=120 --no-install-recommends)
installed=

clean_up() {
	set +e
	[ -d "$WINEPREFIX" ] && wineserver -k && wineserver -w
	jobs -p | xargs -r kill 2>/dev/null
	wait
	[ -n "$installed" ] && "${as_root[@]}" "${apt[@]}" purge plinth >/dev/null
	rm -rf --one-file-system "$work"
}
trap clean_up EXIT

fail() {
	echo "$way: $*" >&2
	exit 1
}

# await WHAT COMMAND... waits two minutes at most for the command to succeed.
await() {
	for _ in $(seq 600); do
		"${@:2}" && return
		sleep 0.2
	done
	fail "gave up waiting for $1"
}

run() { "${plinth[@]}" exec 'my level' -c "$1"; }
parcel_is_at() { [ "$(run 'select Parcel; get Transform.position')" = "$1" ]; }
journal_exists() { compgen -G 'my level/.plinth/journal/*.log' >/dev/null; }

# files does what rests on the system's own paths, renames, locks and deletes.
files() {
	local scene='my level/scenes/courtyard.scene.json' victim said
	mkdir 'some art'
	printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >'some art/shard.obj'
	cp "$scene" base.json
	run "import \"${art:-some art/}shard.obj\"; place shard.obj Shard; save; move 0 1 0; save" >/dev/null
	mv "$scene" theirs.json
	cp base.json "$scene"
	run 'add cube Block; save'
	"${plinth[@]}" merge base.json "$scene" theirs.json
	said=$("${plinth[@]}" diff base.json "$scene") && fail "diff saw no change"
	[[ $said = *'+ Block '* && $said = *'+ Shard  at [0,1,0]'* ]] || fail "the merge gave: $said"

	rm -rf 'my level/.plinth/journal'
	mkfifo edits
	"${plinth[@]}" exec 'my level' - < <(cat edits) &
	victim=$!
	exec 3>edits
	echo 'select Parcel; move 0 10 0' >&3
	await "the journal" journal_exists
	said=$(run 'add cube; save' 2>&1) && fail "a second process could save"
	[[ $said = *'holds its lock'* ]] || fail "a second process said: $said"
	kill -KILL "$victim"
	wait "$victim" 2>/dev/null || true
	exec 3>&-
	run 'recover; save' 2>recover.log || fail "$(cat recover.log)"
	parcel_is_at '[1,12,3]' 2>/dev/null || fail "the edit was not recovered"

	! journal_exists || fail "the journal outlived the save"
	run 'newscene old; save; renamescene new; save'
	[ -f 'my level/scenes/new.scene.json' ] && [ ! -e 'my level/scenes/old.scene.json' ] || fail "the scene's file was not renamed"
}

# plays COMMAND... runs a game that was built from the sample.
plays() {
	local said
	said=$(echo 'setscene hall; stats; quit' | DISPLAY=$display timeout 300 "$@" 2>game.log) || fail "the game failed: $(cat game.log)"
	[[ $said = '{"scene":"hall"'* ]] || fail "the game said: $said"
}

# job DOCUMENTS SETTINGS COMMAND... works in the current folder, with COMMAND as plinth.
job() {
	local documents=$1 settings=$2 plinth=("${@:3}") version editor colours
	for file in README.md docs/manual.md THIRD-PARTY-LICENCES.txt; do
		[ -z "$documents" ] || [ -s "$documents/$file" ] || fail "$file is missing"
	done
	version=$("${plinth[@]}" --version)
	[[ $version = "plinth "[0-9]* ]] || fail "--version printed: $version"
	[[ $("${plinth[@]}" --help) = Usage:* ]] || fail "--help printed no usage"

	"${plinth[@]}" new 'my level' --sample
	run 'place crate.glb Parcel; move 1 2 3; save'
	parcel_is_at '[1,2,3]' || fail "the edit was not saved"
	files
	"${plinth[@]}" check 'my level'
	"${plinth[@]}" export 'my level' level.glb
	[ "$(head -c 4 level.glb)" = glTF ] && grep -q Parcel level.glb || fail "the export lacks the edit"

	"${plinth[@]}" export 'my level' godot --godot >/dev/null
	grep -q Parcel godot/plinth/scenes/courtyard.tscn || fail "the Godot project lacks the edit"
	"${plinth[@]}" build 'my level' game.exe >/dev/null
	plays "${plinth[@]:0:${#plinth[@]}-1}" ./game.exe

	mkfifo commands
	DISPLAY=$display timeout 300 "${plinth[@]}" 'my level' --script - < <(cat commands) &
	editor=$!
	exec 3>commands
	printf 'shading lit\nselect Parcel\nscreenshot window.png --window\n' >&3
	await "the window" test -s window.png
	import -display "$display" -window root screen.png
	echo quit >&3
	exec 3>&-
	wait "$editor" || fail "the editor ended with status $?"
	[ -z "$screenshots" ] || cp screen.png "$screenshots/$way.png"
	# The middle is the viewport, so panels round an empty one do not pass.
	colours=$(convert screen.png -gravity center -crop 40%x40%+0+0 -format %k info:)
	[ "$colours" -gt 1000 ] || fail "the viewport shows only $colours colours"
	grep -q 'my level' "$settings/plinth/settings.json" || fail "no settings were kept in $settings"
	echo "$way: ok, $version, $colours colours in the viewport"
}

linux_job() { job "$1" "$PWD/.config" env -u XDG_CONFIG_HOME HOME="$PWD" "$2"; }

check_archive() {
	mkdir prefix
	tar -xf "$dist"/plinth-*.tar.gz -C prefix --strip-components=1
	linux_job prefix/share/doc/plinth prefix/bin/plinth
}

check_deb() {
	! dpkg -s plinth >/dev/null 2>&1 || fail "a plinth package is installed already; remove it, or leave deb out"
	installed=yes
	"${as_root[@]}" "${apt[@]}" install "$dist"/plinth_*.deb >/dev/null
	desktop-file-validate /usr/share/applications/plinth.desktop
	dpkg-deb -x "$dist"/plinth_*.deb unpacked # some systems tell dpkg to leave documents out
	linux_job unpacked/usr/share/doc/plinth /usr/bin/plinth
}

check_clone() {
	git clone -q "file://$checkout" source
	make -s -C source install PREFIX="$PWD/prefix"
	rm -rf source
	linux_job "" prefix/bin/plinth
}

check_wine() {
	local art='C:\some art\' prng=windows/system32/bcryptprimitives.dll
	DISPLAY=$display wineboot --init >/dev/null 2>&1
	cd "$WINEPREFIX/drive_c"
	unzip -q "$dist"/plinth-*-windows-*.zip
	mv plinth-* unpacked
	# Wine 8.0, which Debian 12 has, lacks the source of random bytes that Go uses on Windows 10. It is easily supplied.
	if [ ! -e $prng ]; then
		x86_64-w64-mingw32-gcc-win32 -shared -o $prng -x c - <<-END
			#include <windows.h>
			#include <ntsecapi.h>
			__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
		END
	fi
	wineserver -w # or the sub-commands, which get no display, would decide that for the window too
	job unpacked "users/$(id -un)/AppData/Roaming" sh -c '[ -z "${DISPLAY-}" ] || wineserver -w; exec wine "$@"' - unpacked/plinth.exe
	tar -xf "$dist"/plinth-*.tar.gz -C "$work/$way" --strip-components=1
	"$work/$way/bin/plinth" build 'my level' crossed --with unpacked/plinth.exe
	mv 'my level' gone
	plays wine crossed.exe
}

check_root() {
	local mirror release
	release=$(. /etc/os-release && echo "$VERSION_CODENAME")
	# shellcheck disable=SC2016 # these are apt's variables
	mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" | sed -n 1p)
	debootstrap --variant=minbase "$release" root "$mirror" >/dev/null
	cp "$dist"/plinth_*.deb root/tmp/plinth.deb
	chroot root env "${apt[@]}" update
	chroot root env "${apt[@]}" install /tmp/plinth.deb >/dev/null 2>apt.log || fail "$(cat apt.log)"
	rm -rf root/usr/share/fonts # GTK's dependencies bring some
	cd root/root
	job ../usr/share/doc/plinth .config chroot .. env -C /root -u XDG_CONFIG_HOME HOME=/root /usr/bin/plinth
}

way=Xvfb
unset DISPLAY
Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
await "a display" test -s "$work/display"
display=:$(cat "$work/display")

[ $# -gt 0 ] || set -- archive deb clone wine
for way; do
	declare -F "check_$way" >/dev/null || fail "expected archive, deb, clone, wine or root"
	mkdir "$work/$way"
	cd "$work/$way"
	"check_$way"
done
