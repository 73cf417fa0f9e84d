#!/usr/bin/env bash
# Renders the README's pictures. Usage: pictures.sh PROGRAM FOLDER. The animation needs ffmpeg with libwebp.
set -euo pipefail
program=$1 folder=$2
frames=$(mktemp -d)
trap 'rm -rf "$frames"' EXIT

render() { "$program" render "$@" --set quality=high >/dev/null; }

# still SCENE CAMERA HOUR SIZE
still() { render "$1" --camera "$2" --hour "$3" --size "$4" -o "$folder/$1-$2.jpg"; }

still harbour street 12 1920x1080
still harbour battle 22 1280x720
still harbour strategic 15.5 1280x720
still battle street 12 1920x1080
still battle battle 22 1280x720
still battle strategic 16 1280x720

render harbour --frames 72 --size 640x360 --set ui=off -o "$frames/zoom.png"
ffmpeg -loglevel error -y -framerate 15 -i "$frames/zoom-%04d.png" -quality 30 -loop 0 "$folder/zoom.webp"
du -ch "$folder"/{harbour,battle}-{street,battle,strategic}.jpg "$folder/zoom.webp"
