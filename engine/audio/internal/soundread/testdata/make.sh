#!/bin/sh
# Makes the files in this folder, with Debian's sox, vorbis-tools, opus-tools and lame.
# Each is 0.25 s of a sine at half of full level: 440 Hz, and in stereo 880 Hz on the right.
set -eu
cd "$(dirname "$0")"

# tone RATE CHANNELS [OPTIONS] FILE
tone() {
	rate=$1 channels=$2
	shift 2
	sox -D -r "$rate" -c "$channels" -n "$@" synth 0.25 sine 440 sine 880 vol 0.5
}

tone 8000 2 -b 24 sox24.wav
tone 8000 1 -e floating-point -b 32 soxfloat.wav
tone 8000 1 -e ima-adpcm adpcm.wav
tone 44100 2 -b 16 stereo.wav
tone 22050 1 -b 16 mono.wav
tone 8000 1 -b 16 low.wav
oggenc -Q -s 1 -t Tone stereo.wav
oggenc -Q -s 2 mono.wav
opusenc --quiet --serial 3 --bitrate 8 --padding 0 low.wav opus.ogg
lame --quiet -V 2 --add-id3v2 --tt Tone stereo.wav stereo.mp3
lame --quiet -b 32 mono.wav mono32.mp3
lame --quiet -b 96 -p mono.wav mono96.mp3
lame --quiet -b 80 --resample 22.05 stereo.wav stereo80.mp3
lame --quiet low.wav low.mp3
rm stereo.wav mono.wav low.wav
