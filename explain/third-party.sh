#!/bin/sh
# Copies the libraries that package-lock.json pins, and their licences, to where the page embeds them from.
set -eu
cd "$(dirname "$0")"
to=page/third_party
for name in d3-dispatch d3-force d3-quadtree d3-timer; do
    cp "node_modules/$name/dist/$name.min.mjs" "$to/$name.js"
    cp "node_modules/$name/LICENSE" "$to/$name.txt"
done
cp node_modules/@dagrejs/dagre/dist/dagre.esm.js "$to/dagre.js"
cp node_modules/@dagrejs/dagre/LICENSE "$to/dagre.txt"
cp node_modules/@dagrejs/graphlib/LICENSE "$to/graphlib.txt" # dagre.js holds it
