#!/bin/sh
# Makes the images in this folder, with ImageMagick: the forms that Go cannot write.
set -eu
cd "$(dirname "$0")"

ramp() { convert -size 24x16 gradient:red-#00f8 -strip "$@"; }

ramp lossy.webp
ramp -define webp:lossless=true lossless.webp
ramp -interlace JPEG progressive.jpg
ramp -interlace PNG -depth 16 interlaced.png
ramp -depth 8 -compress RLE runs.tga
ramp -alpha off -colors 20 -compress RLE BMP3:runs.bmp
ramp -alpha off -type TrueColor BMP3:plain.bmp
ramp -define dds:compression=dxt5 dxt5.dds
